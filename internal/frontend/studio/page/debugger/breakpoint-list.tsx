import type { Breakpoint } from "../game/console";
import { project } from "../project/project";
import { ToolButton } from "../ui/buttons";
import { Icon, icons } from "../ui/icons";
import { Empty } from "../ui/panels";
import { lineName } from "../ui/wording";
import { breakpoints, changeBreakpoint, editCondition, problemOf } from "./breakpoints";
import { debuggerIcons } from "./icons";
import { inspection, showSource } from "./state";
import { setWatchpoint } from "./variables";

export function breakpointCount(): number {
  return breakpoints.value.length + (inspection.value?.watchpoints.length ?? 0);
}

export function BreakpointList() {
  if (breakpointCount() === 0) {
    return (
      <Empty title="No breakpoints">
        A breakpoint stops the game just before a line runs. Click to the left of a line's number to set one, or press F9. Right-click there
        to stop only when something is true.
      </Empty>
    );
  }
  return (
    <ul class="debug-list scroll" aria-label="Breakpoints">
      {breakpoints.value.map((breakpoint) => (
        <BreakpointRow key={`${breakpoint.path}:${breakpoint.line}`} breakpoint={breakpoint} />
      ))}
      {inspection.value?.watchpoints.map((expression) => (
        <li key={expression} class="item">
          <Icon path={debuggerIcons.watchpoint} />
          <span class="grow clip">
            When <code>{expression}</code> changes
          </span>
          <ToolButton command={{ title: "Remove", icon: icons.close, run: () => setWatchpoint({ expression, level: null }, false) }} />
        </li>
      ))}
    </ul>
  );
}

function BreakpointRow({ breakpoint }: { breakpoint: Breakpoint }) {
  const { path, line, condition, disabled } = breakpoint;
  const name = lineName(breakpoint);
  const problem = problemOf(breakpoint);
  return (
    <li>
      <div class="item">
        <input
          type="checkbox"
          aria-label={`Stop at ${name}`}
          checked={!disabled}
          onChange={() => changeBreakpoint(breakpoint, { disabled: !disabled })}
        />
        <button type="button" class="debug-plain grow" title={path} onClick={() => showSource(breakpoint)}>
          <span class="debug-link">{name}</span>
          <code class="clip faint">{project.text(path)?.split("\n")[line - 1]?.trim()}</code>
        </button>
        <ToolButton command={{ title: "Stop here only if…", icon: icons.pencil, run: () => editCondition(breakpoint) }} />
        <ToolButton command={{ title: "Remove", icon: icons.close, run: () => changeBreakpoint(breakpoint, null) }} />
      </div>
      {condition && (
        <p class="debug-note">
          only if <code>{condition}</code>
        </p>
      )}
      {problem && <p class="debug-note alarm">It cannot stop the game: {problem}.</p>}
    </li>
  );
}
