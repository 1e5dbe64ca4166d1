import { Board, drawGrid, drawOutline, type View } from "../ui/board";
import { StatusLine } from "../ui/panels";
import { contains, type Point } from "../ui/raster";
import { hexOf } from "./colour";
import type { Editor } from "./editor";
import { cellGrid, onionSkin, pixelGrid, tool } from "./settings";
import { Cells, indexAt } from "./sheet";
import { brushAt, pixelAt, startStroke } from "./tools";

const ONION_OPACITY = 0.3;

/** Lines that are closer than this many CSS pixels would hide the picture. */
export const LEAST_GRID_STEP = 16;

export function Canvas({ editor }: { editor: Editor }) {
  const { selection, pointer } = editor;
  const moves = tool.value === "select" && selection && pointer.value && contains(selection.area, pointer.value);
  const hover = (exact: Point | null) => {
    const at = exact ? pixelAt(exact) : undefined;
    if (at?.x !== pointer.value?.x || at?.y !== pointer.value?.y) {
      pointer.value = at;
    }
  };
  return (
    <Board
      label="Picture"
      picture={{ width: editor.sheet.width, height: editor.sheet.height }}
      camera={editor.camera}
      cursor={moves ? "move" : undefined}
      paint={(context, view) => paint(editor, context, view)}
      press={(at, event) => startStroke(editor, at, event)}
      hover={hover}
    />
  );
}

function paint(editor: Editor, context: CanvasRenderingContext2D, view: View): void {
  const { image, cells, cell, sheet, selection, scope } = editor;
  // The board's checks are too dark to show a dark outline.
  context.fillStyle = "#9090b838";
  context.fillRect(0, 0, sheet.width, sheet.height);
  if (onionSkin.value && cell > 0) {
    const [from, to] = [cells.area(cell - 1), cells.area(cell)];
    context.globalAlpha = ONION_OPACITY;
    context.drawImage(image, from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
    context.globalAlpha = 1;
  }
  context.drawImage(image, 0, 0);
  if (pixelGrid.value) {
    drawGrid(context, view, { width: 1, height: 1 }, "#8080a030");
  }
  if (cellGrid.value && cells.size.width * view.zoom >= LEAST_GRID_STEP) {
    drawGrid(context, view, cells.size, "#a0a0ff90");
  }
  if (editor.oneCell.value) {
    context.rect(0, 0, sheet.width, sheet.height);
    context.rect(scope.x, scope.y, scope.width, scope.height);
    context.fillStyle = "#0b0b1aa8";
    context.fill("evenodd");
  }
  if (selection) {
    drawOutline(context, view, selection.area, { dashed: true });
  }
  const at = editor.pointer.value;
  if (at && tool.value !== "select" && contains(sheet, at)) {
    drawOutline(context, view, brushAt(at));
  }
}

/** Names an entry of the palette, with its number in the console where that is another. */
export function colourName(editor: Editor, index: number): string {
  const { numbering, use } = editor;
  const number = numbering?.numbers[index];
  const fromUnknown = use?.kind === "bitmap" && use.firstColour === undefined;
  const moved = number !== undefined && number !== index && !fromUnknown;
  return moved ? `Colour ${index} (${number} in the game)` : `Colour ${index}`;
}

/** Describes the pixel under the pointer, or else the chosen cell. */
export function Status({ editor }: { editor: Editor }) {
  const { sheet, cells, selection, use } = editor;
  const pointer = editor.pointer.value;
  const at = pointer && contains(sheet, pointer) ? pointer : undefined;
  const index = at ? indexAt(sheet, at) : 0;
  const cell = at ? cells.at(at) : editor.cell;
  const corner = cells.area(cell);
  const asLoaded = use?.kind === "image" && use.cell ? new Cells(sheet, use.cell) : cells;
  const hasTiles = editor.isSheet;
  return (
    <StatusLine>
      {cells.count > 1 && <span>{hasTiles ? `Cell ${cell}, first tile ${asLoaded.tileAt(corner)}` : `Cell ${cell}`}</span>}
      {at && <span>{`Pixel ${at.x}, ${at.y}${cells.count > 1 ? ` (${at.x - corner.x}, ${at.y - corner.y} in the cell)` : ""}`}</span>}
      {at && <span>{`${colourName(editor, index)}, ${editor.isClear(index) ? "transparent" : hexOf(sheet.palette[index])}`}</span>}
      <span class="grow" />
      {selection && <span>{`${selection.area.width}×${selection.area.height} selected`}</span>}
      <span>{`${sheet.width}×${sheet.height} pixels`}</span>
      <span>{`${100 * editor.camera.zoom.value}%`}</span>
    </StatusLine>
  );
}
