import { useLayoutEffect, useRef } from "preact/hooks";
import { ToolButton } from "../ui/buttons";
import { type Command, useCommands } from "../ui/commands";
import { Select } from "../ui/fields";
import { icons } from "../ui/icons";
import { ARROWS, contains, type Point, type Size } from "../ui/raster";
import { Thumbnail } from "../ui/thumbnail";
import { LEAST_GRID_STEP } from "./canvas";
import type { Editor } from "./editor";
import { resizeSheet } from "./resize";
import { nudge } from "./selection";

/** The room that the sheet is fitted to, in CSS pixels. A larger one scrolls. */
const room = { width: 600, height: 132 };
const MOST_ZOOM = 3;

export const sizeName = ({ width, height }: Size): string => `${width}×${height}`;

export const usualCells: readonly Size[] = [8, 16, 24, 32].map((side) => ({ width: side, height: side }));

function stepCommands(editor: Editor): Command[] {
  const go = (by: Point) => {
    const { cells, cell } = editor;
    const next = cell + by.x + by.y * cells.across;
    return next >= 0 && next < cells.count && editor.goTo(next);
  };
  return [
    { title: "Previous cell", keys: ",", run: () => go(ARROWS.Left) },
    { title: "Next cell", keys: ".", run: () => go(ARROWS.Right) },
    ...Object.entries(ARROWS).map(([name, by]) => ({
      title: `${name}: the selection, or a cell`,
      keys: `Arrow${name}`,
      run: () => (editor.selection ? nudge(editor, by) : go(by)),
    })),
  ];
}

/** Shows the whole sheet. A click zooms on a cell, and a drag chooses the cells to animate. */
export function Navigator({ editor }: { editor: Editor }) {
  const { sheet, cells, cell } = editor;
  const marker = useRef<HTMLDivElement>(null);
  useCommands("Sheet", stepCommands(editor));
  useLayoutEffect(() => marker.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [editor, cell]);

  const zoom = Math.max(1, Math.min(MOST_ZOOM, Math.floor(room.width / sheet.width), Math.floor(room.height / sheet.height)));
  const cellUnder = (event: PointerEvent) => {
    const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const at = { x: (event.clientX - left) / zoom, y: (event.clientY - top) / zoom };
    return contains(sheet, at) ? cells.at(at) : cell;
  };
  const extend = (event: PointerEvent) => {
    const other = cellUnder(event);
    if (event.buttons === 1 && other !== cell) {
      editor.range.value = [Math.min(cell, other), Math.max(cell, other)];
    }
  };
  const press = (event: PointerEvent) => (event.shiftKey ? extend(event) : editor.goTo(cellUnder(event), true));
  const px = (pixels: number) => `${pixels * zoom}px`;
  const box = (first: number, last = first) => {
    const { x, y, width, height } = cells.area(first);
    return { left: px(x), top: px(y), width: px((last - first + 1) * width), height: px(height) };
  };
  const [first, last] = editor.range.value ?? [0, -1];
  const rangeRows = Array.from({ length: cells.down }, (_, row) => [
    Math.max(first, row * cells.across),
    Math.min(last, (row + 1) * cells.across - 1),
  ]);

  const sizes = new Map([...usualCells, ...(editor.use?.cell ? [editor.use.cell] : []), cells.size].map((size) => [sizeName(size), size]));
  const chooseSize = (name: string) => {
    editor.chosenCellSize.value = name === (editor.use?.cell && sizeName(editor.use.cell)) ? undefined : sizes.get(name);
    editor.range.value = undefined;
    editor.goTo(0);
  };
  return (
    <section class="section sprites-navigator" aria-label="Sheet">
      <header>
        <h3>Sheet</h3>
        <Select label="Cells" value={sizeName(cells.size)} choices={[...sizes.keys()].map((name) => [name, name])} onChange={chooseSize} />
        <ToolButton labelled command={{ title: "Resize", icon: icons.resize, run: () => resizeSheet(editor) }} />
      </header>
      <div class="scroll">
        <div class="sprites-cells" onPointerDown={press} onPointerMove={extend}>
          <Thumbnail class="sprites-thumbnail" aria-label="Whole sheet" image={editor.image} zoom={zoom} />
          {cells.size.width * zoom >= LEAST_GRID_STEP && (
            <div class="sprites-cell-lines" style={{ backgroundSize: `${px(cells.size.width)} ${px(cells.size.height)}` }} />
          )}
          {rangeRows.map(([from, to]) => from <= to && <div key={from} class="sprites-range" style={box(from, to)} />)}
          <div ref={marker} class="sprites-chosen-cell" style={box(cell)} />
        </div>
      </div>
    </section>
  );
}
