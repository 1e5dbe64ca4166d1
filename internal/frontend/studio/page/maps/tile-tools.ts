// What the mouse and the clipboard do to a tile layer.

import { batch, signal } from "@preact/signals";
import type { Stroke } from "../ui/board";
import { notify } from "../ui/overlays";
import { boundsOf, contains, floodPoints, intersect, linePoints, type Point, type Rect, rectanglePoints, rectBetween } from "../ui/raster";
import type { Grid } from "./format/cells";
import { blankGrid, cellAt, cleared, copyInto, copyOf, cropped, patterned } from "./model/grid";
import { withGrid } from "./model/layers";
import type { Layer } from "./model/map";
import { tileOf } from "./model/tilesets";
import { type Session, tileTool } from "./session";

const ERASER = blankGrid({ width: 1, height: 1 });

export const tileClipboard = signal<Grid | null>(null);

/** Returns the cell of a layer that is at a pixel of the map. */
export function cellUnder({ map }: Session, { offset }: Layer, at: Point): Point {
  return { x: Math.floor((at.x - offset.x) / map.cell.width), y: Math.floor((at.y - offset.y) / map.cell.height) };
}

export function pixelsOf({ map: { cell } }: Session, { offset }: Layer, cells: Rect): Rect {
  return {
    x: offset.x + cells.x * cell.width,
    y: offset.y + cells.y * cell.height,
    width: cells.width * cell.width,
    height: cells.height * cell.height,
  };
}

/** A stamp is held by its middle. */
function cornerFor(stamp: Grid, at: Point): Point {
  return { x: at.x - Math.floor(stamp.width / 2), y: at.y - Math.floor(stamp.height / 2) };
}

/** Returns what a click would paint, to be shown under the pointer. */
export function ghostOf(session: Session): { stamp: Grid; corners: Point[] } {
  const { layer } = session;
  const pointer = session.pointer.value;
  const tool = tileTool.value;
  if (!pointer || !layer?.grid || layer.problem || session.band.value || tool === "select") {
    return { stamp: ERASER, corners: [] };
  }
  const at = cellUnder(session, layer, pointer);
  if (tool === "fill" || tool === "rectangle") {
    return { stamp: cropped(session.stamp.value, boundsOf(ERASER)), corners: [at] };
  }
  const stamp = tool === "eraser" ? ERASER : session.stamp.value;
  return { stamp, corners: linePoints(session.lineStart.value ?? at, at).map((point) => cornerFor(stamp, point)) };
}

/** Drag is one press of the mouse on a tile layer. It works from the cells as they were at that moment. */
class Drag {
  readonly grid: Grid;
  /** The cells that may be painted. */
  readonly room: Rect;
  readonly start: Point;
  readonly write: (grid: Grid) => void;

  constructor(
    readonly session: Session,
    readonly layer: Layer,
    at: Point,
  ) {
    const { map } = session;
    const write = session.gesture();
    this.grid = layer.grid as Grid;
    this.room = session.selection ?? boundsOf(this.grid);
    this.start = cellUnder(session, layer, at);
    this.write = (grid) => write(withGrid(map, layer, grid));
  }

  /** Calls move for the first cell, and then for each other one that the pointer comes to. */
  follow(move: (at: Point, from: Point) => void, end?: (at: Point, event: PointerEvent) => void): Stroke {
    let last = this.start;
    move(last, last);
    return {
      move: (pixel) => {
        const at = this.session.document.value ? cellUnder(this.session, this.layer, pixel) : last;
        if (at.x !== last.x || at.y !== last.y) {
          batch(() => move(at, last));
          last = at;
        }
      },
      end: (_, event) => end?.(last, event),
    };
  }

  /** Shows the rectangle from the first cell to the pointer, and gives it to each of the functions. */
  band(move: (cells: Rect) => void, end: (cells: Rect) => void = () => {}): Stroke {
    const { session, layer, start } = this;
    const show = (at: Point) => {
      session.band.value = pixelsOf(session, layer, rectBetween(start, at));
      move(rectBetween(start, at));
    };
    return this.follow(show, (at) => {
      session.band.value = null;
      end(rectBetween(start, at));
    });
  }

  stampAlong(grid: Grid, stamp: Grid, from: Point, to: Point): Grid {
    const result = copyOf(grid);
    for (const point of linePoints(from, to)) {
      copyInto(result, stamp, cornerFor(stamp, point), this.room);
    }
    this.write(result);
    return result;
  }
}

function paint(drag: Drag, stamp: Grid): Stroke {
  let { grid } = drag;
  return drag.follow((at, from) => {
    grid = drag.stampAlong(grid, stamp, from, at);
  });
}

function paintLine(drag: Drag, stamp: Grid): Stroke {
  const { lineStart } = drag.session;
  const start = lineStart.value ?? drag.start;
  lineStart.value = null;
  return drag.follow(
    (at) => drag.stampAlong(drag.grid, stamp, start, at),
    (at, event) => {
      lineStart.value = event.shiftKey ? at : null;
    },
  );
}

function paintRectangle(drag: Drag, stamp: Grid): Stroke {
  return drag.band((cells) => {
    const { x, y, width, height } = intersect(cells, drag.room);
    const points = width > 0 && height > 0 ? rectanglePoints({ x, y }, { x: x + width - 1, y: y + height - 1 }, true) : [];
    drag.write(patterned(drag.grid, points, stamp, cells));
  });
}

function pickStamp(drag: Drag): Stroke {
  const { session, grid } = drag;
  const pick = (cells: Rect) => {
    const part = intersect(cells, boundsOf(grid));
    if (part.width > 0 && part.height > 0) {
      takeStamp(session, cropped(grid, part));
    }
  };
  return drag.band(() => {}, pick);
}

/** Makes some cells the stamp, and shows the tileset of its first tile. */
export function takeStamp(session: Session, stamp: Grid): void {
  const set = tileOf(session.tilesets, stamp.cells.find(Boolean) ?? 0)?.set;
  batch(() => {
    session.stamp.value = stamp;
    session.tilesetIndex.value = set ? session.tilesets.indexOf(set) : session.tilesetIndex.value;
    tileTool.value = tileTool.value === "eraser" || tileTool.value === "select" ? "stamp" : tileTool.value;
  });
}

/** A click that is not a drag selects nothing. */
function select(drag: Drag): Stroke {
  const { session, start } = drag;
  let dragged = false;
  return drag.follow((at) => {
    dragged ||= at !== start;
    session.selectedCells.value = dragged ? rectBetween(start, at) : null;
  });
}

function moveSelection(drag: Drag, selection: Rect, keepsOriginal: boolean): Stroke {
  const lifted = cropped(drag.grid, selection);
  const under = keepsOriginal ? drag.grid : cleared(drag.grid, selection);
  return drag.follow((at) => {
    const moved = { ...selection, x: selection.x + at.x - drag.start.x, y: selection.y + at.y - drag.start.y };
    const grid = copyOf(under);
    if (lifted.cells.some(Boolean)) {
      copyInto(grid, lifted, moved);
    }
    drag.session.selectedCells.value = moved;
    drag.write(grid);
  });
}

/** Returns the stamp if all its tiles are in the map's tilesets, and otherwise tells the user. */
function usableStamp(session: Session): Grid | undefined {
  const stamp = session.stamp.value;
  if (stamp.cells.every((cell) => cell === 0 || tileOf(session.tilesets, cell))) {
    return stamp;
  }
  notify("The stamp has a tile that is in none of this map's tilesets. Choose a tile first.");
  return undefined;
}

export function pressTiles(session: Session, at: Point, event: PointerEvent): Stroke | undefined {
  const tool = tileTool.value;
  const isRight = event.button === 2;
  const picks = isRight && tool !== "eraser";
  const layer = picks && session.layer?.grid ? session.layer : session.editableLayer();
  if (!layer) {
    return undefined;
  }
  const drag = new Drag(session, layer, at);
  const { selection } = session;
  if (isRight) {
    return picks ? pickStamp(drag) : paintRectangle(drag, ERASER);
  }
  if (tool === "select") {
    return selection && contains(selection, drag.start) ? moveSelection(drag, selection, event.ctrlKey || event.metaKey) : select(drag);
  }
  const stamp = tool === "eraser" ? ERASER : usableStamp(session);
  if (!stamp) {
    return undefined;
  }
  if (selection && !contains(selection, drag.start)) {
    notify("Only the selected cells can be painted. Press Esc to select nothing.");
  }
  if (tool === "fill") {
    const points = floodPoints(drag.start, drag.room, (x, y) => cellAt(drag.grid, x, y));
    drag.write(patterned(drag.grid, points, stamp, drag.start));
    return undefined;
  }
  return tool === "rectangle" ? paintRectangle(drag, stamp) : event.shiftKey ? paintLine(drag, stamp) : paint(drag, stamp);
}

export function copyTiles({ layer, selection }: Session): void {
  if (layer?.grid && selection) {
    tileClipboard.value = cropped(layer.grid, selection);
  }
}

export function deleteTiles(session: Session): void {
  const layer = session.editableLayer();
  if (layer?.grid && session.selection) {
    session.change(withGrid(session.map, layer, cleared(layer.grid, session.selection)));
  }
}

/** As in Tiled, what is pasted becomes the stamp. */
export function pasteTiles(session: Session): void {
  tileTool.value = "stamp";
  session.selectedCells.value = null;
  takeStamp(session, tileClipboard.value as Grid);
}
