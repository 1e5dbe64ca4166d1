// The fix for lines that number a picture's colours as they appear.

import { batch } from "@preact/signals";
import { applyEdits } from "../project/edits";
import { reveal } from "../shell/navigation";
import { notify } from "../ui/overlays";
import { counted, listOf } from "../ui/wording";
import type { Editor } from "./editor";
import { writeSheet } from "./files";
import type { Sheet } from "./sheet";
import { renumbering, type Use } from "./uses";

/** Returns the lines that indexed() would fix. */
export function looseUses({ path, uses }: Editor): Use[] {
  return uses.filter((use) => renumbering(use, path));
}

/** Puts indexed() in each line that needs it, and gives the picture the indexes that it will then keep. */
export function keepNumbers(editor: Editor, sheet: Sheet, gesture?: unknown): void {
  const loose = looseUses(editor);
  const operands = loose.flatMap((use) => renumbering(use, editor.path) ?? []);
  const files = batch(() => {
    if (sheet.trueColour || sheet !== editor.saved) {
      writeSheet(editor.path, sheet, gesture);
    }
    return applyEdits(operands.map((operand) => operand.replacedBy(`indexed(${operand.text})`)));
  });
  const show = { title: "Show", run: () => reveal(loose[0].place) };
  notify(`Added indexed() to ${counted(loose.length, "line")} of ${listOf(files)}.`, { action: show });
}
