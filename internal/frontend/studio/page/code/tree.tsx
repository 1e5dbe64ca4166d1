import { signal, useSignalEffect } from "@preact/signals";
import { baseName, folderOf, isSource, MAIN_FILE } from "../project/paths";
import { project } from "../project/project";
import { editorOf, reveal, shown } from "../shell/navigation";
import { chooseFiles } from "../store/import";
import type { Command } from "../ui/commands";
import { download } from "../ui/download";
import { Icon, icons } from "../ui/icons";
import { type MenuItem, showContextMenu } from "../ui/menu";
import { Section } from "../ui/panels";
import { textFile } from "./buffers";
import { deletePath, deletions, newFile, renamePath, restore } from "./files";
import { problems } from "./findings";
import { go } from "./navigate";

const fileIcon = "M3.5 1.5H9L12.5 5v9.5h-9zM9 1.5V5h3.5";

/** With more files than this, folders start closed. */
const FEW_FILES = 24;

/** The folders that have been opened or closed. */
const opened = signal<ReadonlyMap<string, boolean>>(new Map());

const isOpen = (folder: string) => opened.value.get(folder) ?? project.paths.value.length <= FEW_FILES;

function setOpen(folder: string, open: boolean): void {
  opened.value = new Map(opened.peek()).set(folder, open);
}

/** Returns the rows under a folder: main.kasm, the folders with what they hold, and then the other files. */
function rowsIn(folder: string, paths: readonly string[]): string[] {
  const inside = paths.filter((path) => path.startsWith(folder));
  const children = new Set(inside.map((path) => folder + path.slice(folder.length).replace(/\/.*/s, "/")));
  const order = (path: string) => (path === MAIN_FILE ? 0 : path.endsWith("/") ? 1 : 2);
  return [...children]
    .sort((a, b) => order(a) - order(b) || a.localeCompare(b, "en", { numeric: true }))
    .flatMap((child) => (child.endsWith("/") && isOpen(child) ? [child, ...rowsIn(child, inside)] : [child]));
}

/** Returns the class that marks a file or a folder with problems. */
export function severityAt(path: string): string {
  const found = problems.value.filter((problem) => (path.endsWith("/") ? problem.path.startsWith(path) : problem.path === path));
  return found.some(({ severity }) => severity === "error") ? "error" : found.length > 0 ? "warning" : "";
}

function additions(folder: string): Command[] {
  return [
    { title: "New file", icon: icons.plus, run: () => newFile(folder) },
    { title: "Add files from the computer", icon: icons.upload, run: () => chooseFiles(folder) },
  ];
}

function menuOf(path: string): MenuItem[] {
  const bytes = project.peek(path);
  const asText = editorOf(path) !== "code" && textFile(path) ? [{ title: "Open as text", run: () => reveal({ path }, "code") }] : [];
  return [
    ...asText,
    { title: "Rename or move", icon: icons.pencil, keys: "F2", disabled: path === MAIN_FILE, run: () => renamePath(path) },
    { title: "Delete", icon: icons.trash, keys: "Delete", disabled: path === MAIN_FILE, run: () => deletePath(path) },
    ...(bytes ? [{ title: "Download", icon: icons.download, run: () => download(baseName(path), bytes) }] : []),
    "-",
    ...additions(folderOf(path)),
  ];
}

export function FileTree() {
  useSignalEffect(() => {
    for (let folder = folderOf(shown.code.value); folder; folder = folderOf(folder.slice(0, -1))) {
      setOpen(folder, true);
    }
  });
  const last = deletions.value.at(-1);
  const undo = last ? [{ title: `Restore ${last.path}`, icon: icons.undo, run: () => restore(last) }] : [];
  return (
    <Section title="Files" class="file-tree grow" commands={[...undo, ...additions("")]}>
      <div class="scroll grow" role="tree" aria-label="Files">
        {rowsIn("", project.paths.value).map((path) => (
          <Row key={path} path={path} />
        ))}
      </div>
    </Section>
  );
}

function Row({ path }: { path: string }) {
  const isFolder = path.endsWith("/");
  const open = isFolder && isOpen(path);
  const own = path.replace(/\/$/, "");
  const depth = own.split("/").length - 1;
  const fileKind = { code: isSource(path) ? icons.code : fileIcon, sprites: icons.picture, maps: icons.map, sound: icons.note };
  const steer = (event: KeyboardEvent) => {
    const row = (event.currentTarget as HTMLElement).parentElement as HTMLElement;
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => row.nextElementSibling?.querySelector("button")?.focus(),
      ArrowUp: () => row.previousElementSibling?.querySelector("button")?.focus(),
      ArrowRight: () => isFolder && setOpen(path, true),
      ArrowLeft: () => isFolder && setOpen(path, false),
      F2: () => path === MAIN_FILE || renamePath(path),
      Delete: () => path === MAIN_FILE || deletePath(path),
    };
    if (actions[event.key] && !event.altKey) {
      event.preventDefault();
      actions[event.key]?.();
    }
  };
  const openMenu = (event: MouseEvent) => showContextMenu(event, menuOf(path));
  return (
    <div class="tree-row" data-drop-folder={folderOf(path)}>
      <button
        type="button"
        role="treeitem"
        class={`item ${severityAt(path)}`}
        style={{ paddingLeft: `${8 + 12 * depth}px` }}
        title={own}
        aria-label={own}
        aria-level={depth + 1}
        aria-expanded={isFolder ? open : undefined}
        aria-selected={path === shown.code.value}
        onClick={() => (isFolder ? setOpen(path, !open) : go({ path }))}
        onContextMenu={openMenu}
        onKeyDown={steer}
      >
        <Icon path={isFolder ? (open ? icons.down : icons.right) : fileKind[editorOf(path)]} />
        <span class="clip">{baseName(own)}</span>
      </button>
      <button type="button" class="tool" tabIndex={-1} aria-label={`Actions for ${own}`} aria-haspopup="menu" onClick={openMenu}>
        <Icon path={icons.more} />
      </button>
    </div>
  );
}
