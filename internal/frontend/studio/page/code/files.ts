// Making, renaming and deleting the project's files. A folder's path ends in a slash.

import { batch, signal } from "@preact/signals";
import { addLoadingLines } from "../project/loading";
import { baseName, extensionOf, isSource, MAIN_FILE } from "../project/paths";
import { type Bytes, project } from "../project/project";
import { editorOf } from "../shell/navigation";
import { ask, notify } from "../ui/overlays";
import { listOf } from "../ui/wording";
import { moveFiles } from "./move";
import { go } from "./navigate";

const isFolder = (path: string) => path.endsWith("/");
const filesAt = (path: string) => project.paths.value.filter((other) => (isFolder(path) ? other.startsWith(path) : other === path));

export async function newFile(folder = ""): Promise<void> {
  const pathFor = (name: string) => folder + (extensionOf(name) || isFolder(name) || !name ? name : `${name}.kasm`);
  const refuse = (name: string) => {
    const editor = editorOf(pathFor(name));
    const pane = editor.replace(/^./, (first) => first.toUpperCase());
    return project.refusePath(pathFor(name)) || (editor === "code" ? "" : `Make such a file in the ${pane} pane.`);
  };
  const name = await ask({
    title: folder ? `New file in ${folder}` : "New file",
    label: "Name",
    action: "Create",
    value: "untitled.kasm",
    refuse,
  });
  if (name) {
    const path = pathFor(name);
    project.write(path, "");
    go({ path });
    if (isSource(path) && path !== MAIN_FILE) {
      await addLoadingLines({ includes: [path] });
    }
  }
}

export async function renamePath(path: string): Promise<void> {
  const old = path.replace(/\/$/, "");
  const refuse = (name: string) => (name === old ? "" : project.refusePath(name));
  const name = await ask({ title: `Rename or move ${baseName(old)}`, label: "Path", action: "Rename", value: old, refuse });
  if (name && name !== old) {
    const corrected = moveFiles(new Map(filesAt(path).map((file) => [file, name + file.slice(old.length)])));
    if (corrected.length > 0) {
      notify(`Corrected the file's name in ${listOf(corrected)}.`);
    }
  }
}

interface Deletion {
  path: string;
  files: [path: string, bytes: Bytes][];
}

/** What has been deleted since the page was loaded. */
export const deletions = signal<readonly Deletion[]>([]);

export function deletePath(path: string): void {
  const deletion: Deletion = { path, files: filesAt(path).map((file) => [file, project.peek(file) as Bytes]) };
  batch(() => {
    deletions.value = [...deletions.value, deletion];
    for (const [file] of deletion.files) {
      project.remove(file);
    }
  });
  notify(`Deleted ${path}.`, { action: { title: "Undo", run: () => restore(deletion) } });
}

export function restore(deletion: Deletion): void {
  if (!deletions.value.includes(deletion)) {
    return;
  }
  const taken = deletion.files.find(([path]) => project.peek(path));
  if (taken) {
    notify(`The project has another ${taken[0]} now. Rename that one first.`, { failure: true });
    return;
  }
  batch(() => {
    deletions.value = deletions.value.filter((other) => other !== deletion);
    for (const [path, bytes] of deletion.files) {
      project.write(path, bytes);
    }
  });
}
