import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { FRAME_TIME } from "../../../web/page/clock";
import { setter, toggle, useCommands } from "../ui/commands";
import { NumberField } from "../ui/fields";
import { icons } from "../ui/icons";
import { Section } from "../ui/panels";
import { Thumbnail } from "../ui/thumbnail";
import type { Editor } from "./editor";
import { onionSkin } from "./settings";

const PREVIEW_SIDE = 96;
const onionIcon = "M6 5.5h7.5v8H6zM2.5 10.5h.01M2.5 7.8h.01M2.5 5.1h.01M2.5 2.5h.01M5.1 2.5h.01M7.7 2.5h.01M10.3 2.5h.01";

const playing = signal(false);

/** How many of the console's frames each cell is shown for. */
export const framesEach = signal(8);

/** Returns the first and the last cell of the animation. */
export function rangeOf(editor: Editor): [number, number] {
  const end = editor.cells.count - 1;
  const [first, last] = editor.range.value ?? [0, end];
  return [Math.min(first, end), Math.min(last, end)];
}

export function Animation({ editor }: { editor: Editor }) {
  const { cells } = editor;
  const [first, last] = rangeOf(editor);
  const steps = useSignal(0);
  useEffect(() => {
    const timer = playing.value ? setInterval(() => steps.value++, framesEach.value * FRAME_TIME) : undefined;
    return () => clearInterval(timer);
  }, [playing.value, framesEach.value]);
  const commands = [
    toggle(onionSkin, { title: "Onion skin: show the cell before", icon: onionIcon, keys: "N" }),
    toggle(playing, { title: "Play the animation", icon: playing.value ? icons.pause : icons.play, keys: "Enter" }),
  ];
  useCommands("Animation", [...commands, { title: "Choose its cells in the sheet", keys: ["Drag", "Shift+Click"] }]);

  const cell = playing.value ? first + (steps.value % (last - first + 1)) : editor.cell;
  const fit = PREVIEW_SIDE / Math.max(cells.size.width, cells.size.height);
  const setRange = setter(editor.range);
  const end = cells.count - 1;
  return (
    <Section title="Animation" class="sprites-animation" commands={commands}>
      <div class="row">
        <div class="sprites-preview" data-cell={cell}>
          <Thumbnail
            class="sprites-thumbnail"
            aria-label="Preview"
            image={editor.image}
            part={cells.area(cell)}
            zoom={Math.floor(fit) || fit}
          />
        </div>
        <div class="column">
          <div class="row">
            <NumberField label="First cell" min={0} max={end} value={first} onChange={(cell) => setRange([cell, Math.max(cell, last)])} />
            <span class="faint clip">or drag over the sheet</span>
          </div>
          <NumberField label="Last cell" min={first} max={end} value={last} onChange={(cell) => setRange([first, cell])} />
          <div class="row">
            <NumberField label="Frames each" min={1} max={120} value={framesEach.value} onChange={setter(framesEach)} />
            <span class="faint">{`${Number((60 / framesEach.value).toFixed(1))} cells a second`}</span>
          </div>
        </div>
      </div>
    </Section>
  );
}
