// The palette's panel: its entries, and the mixer for the chosen one.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Command, useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { confirm } from "../ui/overlays";
import { Section } from "../ui/panels";
import { colourName } from "./canvas";
import { type Colour, fromLevels, HIGHEST_LEVEL, hexOf, type Levels, levelsOf, parseHex, wordOf } from "./colour";
import type { Edit } from "./edit";
import type { Editor } from "./editor";
import { defaultPalette, moveEntry, nearest, PALETTE_LENGTH, removeEntry, solidIndexes, withColour, withEntry } from "./palette";
import { tool } from "./settings";
import { usedIndexes } from "./sheet";

/** Under indexed(), entry 0 stays where it is. */
const isMovable = (editor: Editor, index: number) => index >= (editor.rules.zeroIsClear ? 1 : 0) && index < editor.sheet.palette.length;

async function move(editor: Editor, from: number, to: number): Promise<void> {
  if (from !== to && isMovable(editor, from) && isMovable(editor, to) && (await editor.change(moveEntry(editor.sheet, from, to)))) {
    editor.colour = to;
  }
}

/** The new colour is one that the palette lacks, as an asset without indexed() would merge two that are alike. */
function add(editor: Editor): void {
  const { sheet } = editor;
  const words = sheet.palette.map(wordOf);
  const fresh = defaultPalette.slice(1).findLast((colour) => !words.includes(wordOf(colour))) ?? sheet.palette[editor.colour];
  void editor.change(withEntry(sheet, fromLevels(levelsOf(fresh))));
  editor.colour = sheet.palette.length;
}

async function remove(editor: Editor): Promise<void> {
  const { sheet, colour, rules } = editor;
  const others = solidIndexes(sheet, rules).filter((index) => index !== colour);
  const otherClear = [...sheet.palette.keys()].find((index) => index !== colour && editor.isClear(index));
  const heir = (editor.isClear(colour) ? otherClear : undefined) ?? nearest(sheet.palette, others, sheet.palette[colour]) ?? otherClear;
  const text = `Its pixels will take the nearest other colour, which is now number ${heir}.`;
  const wanted = !usedIndexes(sheet).includes(colour) || (await confirm({ title: `Remove colour ${colour}?`, text, action: "Remove" }));
  if (wanted && heir !== undefined && editor.sheet === sheet) {
    await editor.change(removeEntry(sheet, colour, heir));
  }
}

function choose(editor: Editor, index: number): void {
  const count = editor.sheet.palette.length;
  editor.colour = (index + count) % count;
  if (tool.value === "eraser" || tool.value === "picker") {
    tool.value = "pencil";
  }
}

export function Palette({ editor }: { editor: Editor }) {
  const { sheet, colour, rules } = editor;
  const count = sheet.palette.length;
  const dragged = useRef<number | undefined>(undefined);
  const shift = (title: string, icon: string, by: number): Command => ({
    title,
    icon,
    disabled: !isMovable(editor, colour) || !isMovable(editor, colour + by),
    run: () => move(editor, colour, colour + by),
  });
  const commands: Command[] = [
    shift("Move the colour earlier", icons.left, -1),
    shift("Move the colour later", icons.right, 1),
    { title: "Add a colour", icon: icons.plus, disabled: count >= rules.room, run: () => add(editor) },
    { title: "Remove the colour", icon: icons.trash, disabled: count === 1 || !isMovable(editor, colour), run: () => remove(editor) },
  ];
  useCommands("Palette", [
    { title: "Previous colour", keys: "[", run: () => choose(editor, colour - 1) },
    { title: "Next colour", keys: "]", run: () => choose(editor, colour + 1) },
    { title: "Reorder the colours", keys: "Drag" },
  ]);
  const drag = (index: number | undefined) => {
    dragged.current = index;
  };
  const drop = (index: number) => {
    void move(editor, dragged.current ?? index, index);
    drag(undefined);
  };
  return (
    <Section title="Palette" class="sprites-palette" commands={commands}>
      <div
        class={count > PALETTE_LENGTH + 4 ? "sprites-swatches scroll many" : "sprites-swatches scroll"}
        onPointerLeave={() => drag(undefined)}
      >
        {[...sheet.palette.keys()].map((index) => (
          <button
            key={index}
            type="button"
            class={swatchClass(editor, index)}
            style={{ background: editor.isClear(index) ? undefined : hexOf(sheet.palette[index]) }}
            title={colourName(editor, index)}
            aria-label={`Colour ${index}`}
            aria-pressed={index === colour}
            onClick={() => choose(editor, index)}
            onPointerDown={() => drag(index)}
            onPointerUp={() => drop(index)}
          >
            {index}
          </button>
        ))}
      </div>
      <Mixer key={colour} editor={editor} />
    </Section>
  );
}

function swatchClass(editor: Editor, index: number): string {
  const [red, green, blue] = editor.sheet.palette[index];
  const shade = editor.isClear(index) ? "clear" : 3 * red + 6 * green + blue > 1300 ? "light" : "dark";
  return index < editor.rules.room ? shade : `${shade} unusable`;
}

const channels = ["Red", "Green", "Blue"];

function Mixer({ editor }: { editor: Editor }) {
  const index = editor.colour;
  const colour = editor.sheet.palette[index];
  const levels = levelsOf(colour);
  const edit = useRef<Edit | undefined>(undefined);
  const typed = useSignal<string | undefined>(undefined);
  const mix = (next: Colour | undefined) => {
    if (next) {
      edit.current ??= editor.begin();
      edit.current.apply(withColour(editor.sheet, index, next));
    }
  };
  const finish = () => {
    void edit.current?.end();
    edit.current = undefined;
    typed.value = undefined;
  };
  const withLevel = (channel: number, level: number) => {
    const [red, green, blue] = levels.with(channel, level);
    return fromLevels([red, green, blue] satisfies Levels);
  };
  const type = (text: string) => {
    typed.value = text;
    mix(parseHex(text));
  };
  if (editor.isClear(index)) {
    return (
      <div class="sprites-mixer">
        <b>{colourName(editor, index)}</b>
        <span class="faint">It is transparent, so drawing with it erases.</span>
      </div>
    );
  }
  return (
    <div class="sprites-mixer">
      <b>{colourName(editor, index)}</b>
      {channels.map((name, channel) => (
        <label key={name} class="field">
          <span>{name[0]}</span>
          <input
            type="range"
            aria-label={name}
            max={HIGHEST_LEVEL}
            value={levels[channel]}
            style={{ background: `linear-gradient(90deg, ${hexOf(withLevel(channel, 0))}, ${hexOf(withLevel(channel, HIGHEST_LEVEL))})` }}
            onInput={(event) => mix(withLevel(channel, event.currentTarget.valueAsNumber))}
            onChange={finish}
            onBlur={finish}
          />
          <output class="mono">{levels[channel]}</output>
        </label>
      ))}
      <div class="row">
        <input
          type="text"
          class="mono grow"
          aria-label="Hex colour"
          spellcheck={false}
          value={typed.value ?? hexOf(colour)}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
          onBlur={finish}
        />
        <code class="faint" title="The console's colour word">{`0x${wordOf(colour).toString(16).toUpperCase().padStart(4, "0")}`}</code>
      </div>
    </div>
  );
}
