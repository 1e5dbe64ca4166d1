// What each tool does with a press of a button.

import type { Stroke } from "../ui/board";
import { type Command, choice } from "../ui/commands";
import { icons } from "../ui/icons";
import {
  boundsOf,
  contains,
  ellipsePoints,
  floodPoints,
  intersect,
  linePoints,
  type Point,
  type Rect,
  rectanglePoints,
  rectBetween,
} from "../ui/raster";
import type { Editor } from "./editor";
import { withBlank } from "./palette";
import { endFloat, float, lift } from "./selection";
import { brushSize, filled, type Tool, tool } from "./settings";
import { indexAt, paint, pointsIn, type Sheet } from "./sheet";

const tools: Record<Tool, Command> = {
  pencil: { title: "Pencil", keys: ["B", "P"] },
  eraser: { title: "Eraser", keys: "E" },
  fill: { title: "Fill", keys: "G" },
  line: { title: "Line", keys: "L" },
  rectangle: { title: "Rectangle", keys: "U" },
  ellipse: { title: "Ellipse", keys: ["O", "Shift+U"] },
  select: { title: "Select and move", keys: ["M", "V"] },
  picker: { title: "Pick a colour", keys: "I" },
};

export function toolCommands(): Command[] {
  return (Object.keys(tools) as Tool[]).map((id) => choice(tool, id, { ...tools[id], icon: icons[id] }));
}

export const mouseHelp: Command[] = [
  { title: "Erase with any tool", keys: "Right button" },
  { title: "Pick a colour with any tool", keys: "Alt+Click" },
  { title: "Pencil: a line from the last point", keys: "Shift+Click" },
  { title: "Fill: every pixel of that colour", keys: "Shift+Click" },
  { title: "A square, a circle or a straight line", keys: "Shift+Drag" },
];

export const pixelAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

export function hasBrush(chosen: Tool): boolean {
  return chosen === "rectangle" || chosen === "ellipse" ? !filled.value : ["pencil", "eraser", "line"].includes(chosen);
}

export function brushAt({ x, y }: Point): Rect {
  const side = hasBrush(tool.value) ? brushSize.value : 1;
  const before = Math.floor((side - 1) / 2);
  return { x: x - before, y: y - before, width: side, height: side };
}

function* brushed(points: Point[]): Generator<Point> {
  for (const point of points) {
    yield* pointsIn(brushAt(point));
  }
}

/** Moves a corner so that it makes a square with another. */
function squared(from: Point, to: Point): Point {
  const side = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return { x: from.x + (to.x < from.x ? -side : side), y: from.y + (to.y < from.y ? -side : side) };
}

/** Moves an end so that the line is level, upright or diagonal. */
function straightened(from: Point, to: Point): Point {
  const { width, height } = rectBetween(from, to);
  return width > 2 * height ? { x: to.x, y: from.y } : height > 2 * width ? { x: from.x, y: to.y } : squared(from, to);
}

function shapePoints(from: Point, to: Point, even: boolean): Point[] {
  if (tool.value === "line") {
    return linePoints(from, even ? straightened(from, to) : to);
  }
  return (tool.value === "ellipse" ? ellipsePoints : rectanglePoints)(from, even ? squared(from, to) : to, filled.value);
}

function fillPoints(sheet: Sheet, at: Point, within: Rect, everywhere: boolean): Point[] {
  if (everywhere && contains(within, at)) {
    return [...pointsIn(within)].filter((point) => indexAt(sheet, point) === indexAt(sheet, at));
  }
  return floodPoints(at, within, (x, y) => indexAt(sheet, { x, y }));
}

/** Makes a stroke that takes whole pixels, at the press and then whenever the pixel or Shift changes. */
function follow(start: Point, press: PointerEvent, step: (at: Point, shift: boolean) => void, end?: () => unknown): Stroke {
  let last = { ...start, shift: press.shiftKey };
  step(start, last.shift);
  return {
    move(exact, { shiftKey }) {
      const at = pixelAt(exact);
      if (at.x !== last.x || at.y !== last.y || shiftKey !== last.shift) {
        last = { ...at, shift: shiftKey };
        step(at, shiftKey);
      }
    },
    end,
  };
}

function draw(editor: Editor, start: Point, press: PointerEvent): Stroke {
  const edit = editor.begin();
  const erases = tool.value === "eraser" || press.button === 2;
  const { sheet: base, blank: index } = erases ? withBlank(editor.sheet, editor.rules) : { sheet: editor.sheet, blank: editor.colour };
  const within = intersect(editor.target, boundsOf(base));
  if (tool.value === "fill") {
    edit.apply(paint(base, fillPoints(base, start, within, press.shiftKey), index));
    return { move() {}, end: () => edit.end() };
  }
  let drawn = base;
  let from = (press.shiftKey && editor.lastPoint) || start;
  const step = (at: Point, shift: boolean) => {
    if (tool.value === "pencil" || tool.value === "eraser") {
      drawn = paint(drawn, brushed(linePoints(from, at)), index, within);
      editor.lastPoint = at;
      from = at;
    } else {
      drawn = paint(base, brushed(shapePoints(start, at, shift)), index, within);
    }
    edit.apply(drawn);
  };
  return follow(start, press, step, () => edit.end());
}

function pick(editor: Editor, start: Point, press: PointerEvent): Stroke {
  return follow(start, press, (at) => {
    if (contains(editor.sheet, at)) {
      editor.colour = indexAt(editor.sheet, at);
    }
  });
}

function move(editor: Editor, start: Point, press: PointerEvent): Stroke {
  const floating = lift(editor, press.altKey || press.ctrlKey || press.metaKey);
  const { x, y } = editor.target;
  const edit = editor.begin();
  const step = (at: Point, shift: boolean) => {
    const to = shift ? straightened(start, at) : at;
    float(editor, edit, floating, { x: x + to.x - start.x, y: y + to.y - start.y });
  };
  return follow(start, press, step, () => endFloat(editor, edit));
}

/** A click without a drag selects nothing. */
function mark(editor: Editor, start: Point, press: PointerEvent): Stroke {
  let dragged = false;
  return follow(start, press, (at, shift) => {
    editor.select(dragged ? intersect(editor.scope, rectBetween(start, shift ? squared(start, at) : at)) : undefined);
    dragged = true;
  });
}

export function startStroke(editor: Editor, exact: Point, press: PointerEvent): Stroke | undefined {
  const at = pixelAt(exact);
  const selected = editor.selection && contains(editor.selection.area, at);
  if (tool.value === "select" && selected && press.button === 0) {
    return move(editor, at, press);
  }
  if (tool.value === "picker" || press.altKey) {
    return pick(editor, at, press);
  }
  if (contains(editor.sheet, at)) {
    editor.cell = editor.cells.at(at);
  }
  return tool.value === "select" ? mark(editor, at, press) : draw(editor, at, press);
}
