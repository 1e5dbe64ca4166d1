// What is done to the selection, or without one to the cell or the picture.

import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { boundsOf, intersect, type Point } from "../ui/raster";
import type { Edit } from "./edit";
import type { Editor, Floating } from "./editor";
import { isClear, withBlank } from "./palette";
import { tool } from "./settings";
import { crop, flipAcross, flipDown, overlay, paint, pointsIn, rotate, type Sheet } from "./sheet";

const rotateIcon = "M13 2.5v3.2H9.8M12.8 5.5A5.3 5.3 0 1 0 13.3 9";

/** Returns the floating piece, or makes one of the target. A copy leaves the picture as it is under it. */
export function lift(editor: Editor, copying = false): Floating {
  const floating = editor.selection?.floating;
  if (floating) {
    return copying ? { ...floating, under: editor.sheet } : floating;
  }
  const { target } = editor;
  const inside = intersect(target, boundsOf(editor.sheet));
  const whole = inside.width === target.width && inside.height === target.height;
  const { sheet, blank } = copying && whole ? { sheet: editor.sheet, blank: 0 } : withBlank(editor.sheet, editor.rules);
  return { piece: crop(sheet, target, blank), under: copying ? sheet : paint(sheet, pointsIn(inside), blank) };
}

/** Shows a piece at a place, and selects it. */
export function float(editor: Editor, edit: Edit, floating: Floating, { x, y }: Point): void {
  const { piece, under } = floating;
  const { rules } = editor;
  edit.apply(overlay(under, piece, { x, y }, (index) => isClear(piece, index, rules)));
  editor.select({ ...boundsOf(piece), x, y }, floating);
}

/** Ends an edit that has floated a piece. If it was refused, the piece is not in the file. */
export async function endFloat(editor: Editor, edit: Edit): Promise<void> {
  if (!(await edit.end())) {
    editor.select(undefined);
  }
}

export function place(editor: Editor, floating: Floating, at: Point): void {
  const edit = editor.begin();
  float(editor, edit, floating, at);
  void endFloat(editor, edit);
}

export function nudge(editor: Editor, by: Point): void {
  const { x, y } = editor.target;
  place(editor, lift(editor), { x: x + by.x, y: y + by.y });
}

function transform(editor: Editor, change: (piece: Sheet) => Sheet): void {
  const { target, selection } = editor;
  if (!selection) {
    void editor.change(overlay(editor.sheet, change(crop(editor.sheet, target, 0)), target, () => false));
    return;
  }
  const floating = lift(editor);
  const piece = change(floating.piece);
  const shift = Math.trunc((target.width - piece.width) / 2);
  place(editor, { ...floating, piece }, { x: target.x + shift, y: target.y - shift });
}

export function erase(editor: Editor): void {
  void editor.change(lift(editor).under);
  editor.select(undefined);
}

export function transformCommands(editor: Editor): Command[] {
  const { width, height } = editor.target;
  return [
    { title: "Flip left to right", icon: icons.flipX, keys: "Shift+H", run: () => transform(editor, flipAcross) },
    { title: "Flip top to bottom", icon: icons.flipY, keys: "Shift+V", run: () => transform(editor, flipDown) },
    { title: "Rotate", icon: rotateIcon, keys: "R", disabled: !editor.selection && width !== height, run: () => transform(editor, rotate) },
  ];
}

export function selectionCommands(editor: Editor): Command[] {
  const selectAll = () => {
    editor.select(editor.scope);
    tool.value = "select";
  };
  return [
    { title: "Select all", keys: "Mod+A", run: selectAll },
    { title: "Deselect", keys: ["Escape", "Mod+D"], run: () => editor.select(undefined) },
    {
      title: "Erase the selection or the cell",
      keys: ["Delete", "Backspace"],
      disabled: !editor.selection && !editor.oneCell.value,
      run: () => erase(editor),
    },
    { title: "Move a copy of the selection", keys: ["Alt+Drag", "Mod+Drag"] },
  ];
}
