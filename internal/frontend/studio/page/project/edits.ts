// Changes that the studio makes in the author's text files.
import { batch } from "@preact/signals";
import { strFromU8, strToU8 } from "fflate";
import { type Edit, edited, encode } from "./encoding";
import { project } from "./project";

/** An edit of a file's text, as the project has that now. */
export type FileEdit = Edit & { path: string };

/** Makes edits in any order, and keeps every other byte. One that is given twice counts once. Returns the files' paths. */
export function applyEdits(edits: readonly FileEdit[]): string[] {
  const paths = [...new Set(edits.map(({ path }) => path))];
  batch(() => {
    for (const [path, file] of project.texts((path) => paths.includes(path))) {
      const own = new Map(edits.filter((edit) => edit.path === path).map((edit) => [JSON.stringify(edit), edit]));
      // The assembler takes names as UTF-8, whatever else is in the file.
      const asStored = (text: string) => (file.encoding === "Latin-1" ? strFromU8(strToU8(text), true) : text);
      const inOrder = [...own.values()].sort((a, b) => a.from - b.from).map((edit) => ({ ...edit, insert: asStored(edit.insert) }));
      project.write(path, encode(edited(file, inOrder)));
    }
  });
  return paths;
}

/** Returns the edit that adds lines after a line of a file, or after 0 at its start. */
export function linesAfter(path: string, after: number, lines: readonly string[]): FileEdit {
  const before = (project.text(path) ?? "").split("\n", after + 1);
  const isLast = before.length === after && before[after - 1] !== "";
  const at = before.slice(0, after).join("\n").length + (after > 0 && before.length > after ? 1 : 0);
  return { path, from: at, to: at, insert: `${isLast ? "\n" : ""}${lines.join("\n")}\n` };
}
