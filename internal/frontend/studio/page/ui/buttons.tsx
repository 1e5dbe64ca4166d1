import type { ComponentChildren } from "preact";
import { type Command, describe } from "./commands";
import { Icon } from "./icons";

/** Shows a command's icon, and its title too if it has no icon or is labelled. A click leaves the focus where it is. */
export function ToolButton({ command, labelled = !command.icon }: { command: Command; labelled?: boolean }) {
  return (
    <button
      type="button"
      class={labelled ? "tool labelled" : "tool"}
      title={describe(command)}
      aria-label={command.title}
      aria-pressed={command.pressed}
      disabled={command.disabled}
      onMouseDown={(event) => document.activeElement?.matches("input, select") || event.preventDefault()}
      onClick={() => command.run?.()}
    >
      {command.icon && <Icon path={command.icon} />}
      {labelled && command.title}
    </button>
  );
}

export function ToolButtons({ commands }: { commands: readonly Command[] }) {
  return commands.map((command) => <ToolButton key={command.title} command={command} />);
}

export function Toolbar({ label, vertical, children }: { label: string; vertical?: boolean; children: ComponentChildren }) {
  return (
    <div class={vertical ? "toolbar vertical" : "toolbar"} role="toolbar" aria-label={label}>
      {children}
    </div>
  );
}

/** Parts the groups of a toolbar. */
export function Gap() {
  return <span class="toolbar-gap" />;
}
