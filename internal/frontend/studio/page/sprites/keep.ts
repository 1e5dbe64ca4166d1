// The fix for lines that number a picture's colours as they appear.

import { batch } from "@preact/signals";
import { project } from "../project/project";
import { reveal } from "../shell/navigation";
import { notify } from "../ui/overlays";
import type { Editor } from "./editor";
import { writeSheet } from "./files";
import type { Sheet } from "./sheet";
import { renumbering, type Use, withIndexed } from "./uses";

/** Returns the lines that indexed() would fix. */
export function looseUses({ path, uses }: Editor): Use[] {
  return uses.filter((use) => use.name && renumbering(use, path).length > 0);
}

/** Puts indexed() in each line that needs it, and gives the picture the indexes that it will then keep. */
export function keepNumbers(editor: Editor, sheet: Sheet, gesture?: unknown): void {
  const loose = looseUses(editor);
  const files = [...new Set(loose.map((use) => use.source))];
  const garbled = files.find((file) => project.text(file)?.includes("\uFFFD"));
  if (garbled) {
    notify(`Nothing was changed, because ${garbled} is not in UTF-8.`, { failure: true });
    return;
  }
  batch(() => {
    if (sheet.trueColour || sheet !== editor.saved) {
      writeSheet(editor.path, sheet, gesture);
    }
    for (const file of files) {
      const list = loose.filter((use) => use.source === file).flatMap((use) => renumbering(use, editor.path));
      const byteOrderMark = project.peek(file)?.[0] === 0xef ? "\uFEFF" : "";
      project.write(file, byteOrderMark + withIndexed(project.text(file) ?? "", list));
    }
  });
  const show = { title: "Show", run: () => reveal({ path: loose[0].source, line: loose[0].line }) };
  notify(`Added indexed() to ${loose.length} ${loose.length === 1 ? "line" : "lines"} of ${files.join(" and ")}.`, { action: show });
}
