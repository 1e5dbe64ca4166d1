// Making, renaming and deleting the project's files. A folder's path ends in a slash.

import { batch, signal } from "@preact/signals";
import { addLoadingLines } from "../project/loading";
import { baseName, extensionOf, folderOf, MAIN_FILE, relativePath, resolvePath } from "../project/paths";
import { type Bytes, project } from "../project/project";
import { editorOf } from "../shell/navigation";
import { ask, notify } from "../ui/overlays";
import { textFile } from "./buffers";
import { type Edit, edited, encode } from "./encoding";
import { isSource } from "./findings";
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
    move(new Map(filesAt(path).map((file) => [file, name + file.slice(old.length)])));
  }
}

/** Renames files, and corrects the names in the sources' include and asset lines. */
function move(moves: ReadonlyMap<string, string>): void {
  const corrected: [string, Bytes][] = [];
  for (const source of project.paths.value.filter(isSource)) {
    const file = textFile(source);
    const edits = file ? correctedNames(source, file.text, moves) : [];
    if (file && edits.length > 0) {
      corrected.push([moves.get(source) ?? source, encode(edited(file, edits))]);
    }
  }
  batch(() => {
    for (const [from, to] of moves) {
      project.rename(from, to);
    }
    for (const [path, bytes] of corrected) {
      project.write(path, bytes);
    }
  });
  if (corrected.length > 0) {
    notify(`Corrected the file's name in ${corrected.map(([path]) => path).join(", ")}.`);
  }
}

function correctedNames(source: string, text: string, moves: ReadonlyMap<string, string>): Edit[] {
  const edits: Edit[] = [];
  for (const line of text.matchAll(/^[ \t]*(?:include|asset)\b(?:"[^"\n]*"|[^;"\n])*/gim)) {
    for (const quoted of line[0].matchAll(/"([^"]*)"/g)) {
      const name = quoted[1] as string;
      const target = resolvePath(source, name);
      // A source that names itself means the library's file.
      if (target !== source && project.peek(target) && (moves.has(target) || folderOf(moves.get(source) ?? source) !== folderOf(source))) {
        const from = line.index + quoted.index + 1;
        const insert = relativePath(moves.get(source) ?? source, moves.get(target) ?? target);
        if (insert !== name) {
          edits.push({ from, to: from + name.length, insert });
        }
      }
    }
  }
  return edits;
}

export interface Deletion {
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
