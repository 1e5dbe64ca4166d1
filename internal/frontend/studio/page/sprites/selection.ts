// What is done to the selection, or without one to the cell or the picture.

import { signal } from "@preact/signals";
import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { notify } from "../ui/overlays";
import { intersect, type Point } from "../ui/raster";
import type { Edit } from "./edit";
import type { Editor, Floating } from "./editor";
import { adopt, isClear, type Rules, withBlank } from "./palette";
import { tool } from "./settings";
import { crop, flipAcross, flipDown, overlay, paint, pointsIn, rotate, type Sheet, wholeOf } from "./sheet";

const clipboard = signal<{ piece: Sheet; rules: Rules; from: Point } | undefined>(undefined);

const rotateIcon = "M13 2.5v3.2H9.8M12.8 5.5A5.3 5.3 0 1 0 13.3 9";
const cutIcon = "M4.5 2l5.7 8.7M11.5 2l-5.7 8.7M6.3 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0M13.7 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0";
const pasteIcon = "M5.5 3.5H3V14h10V3.5h-2.5M5.5 2h5v3h-5z";

/** Returns the floating piece, or makes one of the target. A copy leaves the picture as it is under it. */
export function lift(editor: Editor, copying = false): Floating {
  const floating = editor.selection?.floating;
  if (floating) {
    return copying ? { ...floating, under: editor.sheet } : floating;
  }
  const { target } = editor;
  const inside = intersect(target, wholeOf(editor.sheet));
  const whole = inside.width === target.width && inside.height === target.height;
  const { sheet, blank } = copying && whole ? { sheet: editor.sheet, blank: 0 } : withBlank(editor.sheet, editor.rules);
  return { piece: crop(sheet, target, blank), under: copying ? sheet : paint(sheet, pointsIn(inside), blank) };
}

/** Shows a piece at a place, and selects it. */
export function float(editor: Editor, edit: Edit, floating: Floating, { x, y }: Point): void {
  const { piece, under } = floating;
  const { rules } = editor;
  edit.apply(overlay(under, piece, { x, y }, (index) => isClear(piece, index, rules)));
  editor.select({ ...wholeOf(piece), x, y }, floating);
}

/** Ends an edit that has floated a piece. If it was refused, the piece is not in the file. */
export async function endFloat(editor: Editor, edit: Edit): Promise<void> {
  if (!(await edit.end())) {
    editor.select(undefined);
  }
}

function place(editor: Editor, floating: Floating, at: Point): void {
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

function copy(editor: Editor): void {
  clipboard.value = { piece: lift(editor, true).piece, rules: editor.rules, from: editor.target };
}

function erase(editor: Editor): void {
  void editor.change(lift(editor).under);
  editor.select(undefined);
}

function cut(editor: Editor): void {
  copy(editor);
  erase(editor);
}

/** Pastes at the selection, else where the piece came from in its cell, as frames of an animation need. */
function paste(editor: Editor): void {
  if (!clipboard.value) {
    return;
  }
  const { piece: copied, rules, from } = clipboard.value;
  const { piece, approximated } = adopt(editor.sheet, editor.rules, copied, rules);
  const cell = editor.cells.area(editor.cell);
  const inCell = (at: number, size: number, side: number) => Math.max(0, Math.min(at % side, side - size));
  const at = editor.selection?.area ?? {
    x: cell.x + inCell(from.x, piece.width, cell.width),
    y: cell.y + inCell(from.y, piece.height, cell.height),
  };
  place(editor, { piece, under: { ...editor.sheet, palette: piece.palette } }, at);
  tool.value = "select";
  if (approximated > 0) {
    notify(`The palette is full, so ${approximated} of the pasted colours became the nearest in it.`);
  }
}

export function transformCommands(editor: Editor): Command[] {
  const { width, height } = editor.target;
  return [
    { title: "Flip left to right", icon: icons.flipX, keys: "Shift+H", run: () => transform(editor, flipAcross) },
    { title: "Flip top to bottom", icon: icons.flipY, keys: "Shift+V", run: () => transform(editor, flipDown) },
    { title: "Rotate", icon: rotateIcon, keys: "R", disabled: !editor.selection && width !== height, run: () => transform(editor, rotate) },
  ];
}

export function clipboardCommands(editor: Editor): Command[] {
  return [
    { title: "Cut", icon: cutIcon, keys: "Mod+X", run: () => cut(editor) },
    { title: "Copy", icon: icons.copy, keys: "Mod+C", run: () => copy(editor) },
    { title: "Paste", icon: pasteIcon, keys: "Mod+V", disabled: !clipboard.value, run: () => paste(editor) },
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
