import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { type Command, useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { clamp } from "../ui/numbers";
import { notify, notifyFailure } from "../ui/overlays";
import type { Point } from "../ui/raster";
import type { Editor } from "./editor";
import { decodeSheet } from "./files";
import { rulesOf } from "./numbering";
import { adopt, PALETTE_LENGTH, type Rules } from "./palette";
import { erase, lift, place } from "./selection";
import { tool } from "./settings";
import type { Sheet } from "./sheet";

interface Copied {
  piece: Sheet;
  rules: Rules;
  from: Point;
}

const copied = signal<Copied | undefined>(undefined);

const cutIcon = "M4.5 2l5.7 8.7M11.5 2l-5.7 8.7M6.3 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0M13.7 12a2 2 0 1 1-4 0 2 2 0 0 1 4 0";
const pasteIcon = "M5.5 3.5H3V14h10V3.5h-2.5M5.5 2h5v3h-5z";

/** Writes a piece as the rows of a `tiles` asset, where its colours allow that. */
function asSource(editor: Editor, { pixels, width, height }: Sheet): string {
  const digits = [...pixels].map((index) => (editor.isClear(index) ? "." : index < PALETTE_LENGTH ? index.toString(16) : "?"));
  const rows = Array.from({ length: height }, (_, y) => `"${digits.slice(y * width, (y + 1) * width).join("")}"\n`);
  return digits.includes("?") ? `${width}×${height} pixels of ${editor.path}` : rows.join("");
}

/** The text also replaces any picture on the system's clipboard, which would be pasted first. */
function copy(editor: Editor): void {
  const { piece } = lift(editor, true);
  copied.value = { piece, rules: editor.rules, from: editor.target };
  navigator.clipboard?.writeText(asSource(editor, piece)).catch(() => {}); // pasting here does not need it
}

function cut(editor: Editor): void {
  copy(editor);
  erase(editor);
}

/** Pastes at the selection, else where the piece came from in its cell, as the frames of an animation need. */
function paste(editor: Editor, what: Copied | undefined): void {
  if (!what) {
    return;
  }
  // Without indexed() a palette may be of any length, but tiles still have only 15 colours.
  const rules = editor.use && editor.use.kind !== "bitmap" ? { ...editor.rules, room: PALETTE_LENGTH } : editor.rules;
  const { piece, approximated } = adopt(editor.sheet, rules, what.piece, what.rules);
  const cell = editor.cells.area(editor.cell);
  const inCell = (at: number, size: number, side: number) => clamp(at % side, 0, side - size);
  const at = editor.selection?.area ?? {
    x: cell.x + inCell(what.from.x, piece.width, cell.width),
    y: cell.y + inCell(what.from.y, piece.height, cell.height),
  };
  place(editor, { piece, under: { ...editor.sheet, palette: piece.palette } }, at);
  tool.value = "select";
  if (approximated > 0) {
    notify(`The palette is full, so ${approximated} of the pasted colours became the nearest in it.`);
  }
}

/** Takes a picture from another program if the system's clipboard has one. */
async function takePaste(editor: Editor, event: ClipboardEvent, left: AbortSignal): Promise<void> {
  if ((event.target as Element).closest?.("input[type=text], input[type=number]") || document.querySelector("dialog[open]")) {
    return;
  }
  const file = [...(event.clipboardData?.files ?? [])].find(({ type }) => type === "image/png");
  if (!file) {
    return paste(editor, copied.value);
  }
  const piece = await decodeSheet(new Uint8Array(await file.arrayBuffer()));
  if (!left.aborted) {
    paste(editor, { piece, rules: rulesOf(undefined), from: { x: 0, y: 0 } });
  }
}

/** Makes the keys for cut, copy and paste work, and returns those commands. */
export function useClipboard(editor: Editor): Command[] {
  const cutting = { title: "Cut", icon: cutIcon, keys: "Mod+X", run: () => cut(editor) };
  const copying = { title: "Copy", icon: icons.copy, keys: "Mod+C", run: () => copy(editor) };
  // Only the browser's own paste event has the system's clipboard, so the key is left to that.
  const pasting = { title: "Paste", icon: pasteIcon, keys: "Mod+V" };
  useCommands("Selection", [cutting, copying, pasting]);
  useLayoutEffect(() => {
    const left = new AbortController();
    const fail = (error: Error) => notifyFailure(`Cannot paste the picture: ${error.message}`);
    document.addEventListener("paste", (event) => takePaste(editor, event, left.signal).catch(fail), left);
    return () => left.abort();
  }, [editor]);
  return [cutting, copying, { ...pasting, disabled: !copied.value, run: () => paste(editor, copied.value) }];
}
