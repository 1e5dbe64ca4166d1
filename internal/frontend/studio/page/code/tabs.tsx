import { signal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { baseName, folderOf, MAIN_FILE } from "../project/paths";
import { project } from "../project/project";
import { reveal, shown } from "../shell/navigation";
import { Icon, icons } from "../ui/icons";
import { isLibrary } from "./server";
import { severityAt } from "./tree";

const tabs = signal<readonly string[]>([MAIN_FILE]);

function close(path: string): void {
  const index = tabs.value.indexOf(path);
  const rest = tabs.value.filter((other) => other !== path);
  if (shown.code.value === path) {
    shown.code.value = rest[Math.max(index - 1, 0)] ?? MAIN_FILE;
  }
  tabs.value = rest.length > 0 ? rest : [MAIN_FILE];
}

project.onRename((from, to) => {
  tabs.value = tabs.value.map((path) => (path === from ? to : path));
});

project.onChange(({ path, bytes, origin }) => {
  // A file that another program removes may be back in a moment.
  if (!bytes && (origin === "edit" || path !== shown.code.peek())) {
    close(path);
  }
});

export function FileTabs() {
  const element = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    if (!tabs.peek().includes(shown.code.value)) {
      tabs.value = [...tabs.peek(), shown.code.value];
    }
  });
  useLayoutEffect(() => void element.current?.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  const hasTwin = (path: string) => tabs.value.some((other) => other !== path && baseName(other) === baseName(path));
  return (
    <div
      ref={element}
      class="file-tabs"
      role="tablist"
      aria-label="Open files"
      onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
    >
      {tabs.value.map((path) => (
        <div key={path} class={path === shown.code.value ? "file-tab chosen" : "file-tab"}>
          <button
            type="button"
            role="tab"
            class={isLibrary(path) ? "library" : severityAt(path)}
            title={path}
            aria-selected={path === shown.code.value}
            onClick={() => reveal({ path }, "code")}
            onAuxClick={(event) => event.button === 1 && close(path)}
          >
            {hasTwin(path) ? folderOf(path) : ""}
            {baseName(path)}
          </button>
          {(tabs.value.length > 1 || path !== MAIN_FILE) && (
            <button type="button" class="tool" aria-label={`Close ${path}`} onClick={() => close(path)}>
              <Icon path={icons.close} />
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
