// The panel that says how the source uses the picture, what is wrong with that, and how to draw it.

import type { ComponentChildren } from "preact";
import { reveal } from "../shell/navigation";
import type { Command } from "../ui/commands";
import { notifyFailure } from "../ui/overlays";
import { CodeSample, Section } from "../ui/panels";
import { framesEach, rangeOf } from "./animation";
import type { Editor } from "./editor";
import { writeSheet } from "./files";
import { keepNumbers, looseUses } from "./keep";
import { loadSheet } from "./loading";
import { asTheyAppear, differs, fitsIndexed, inOrderOfAppearance } from "./numbering";
import { Cells } from "./sheet";
import { loadedAt, names, type Use } from "./uses";

const LARGEST_SPRITE = 32;

export function Usage({ editor }: { editor: Editor }) {
  const sample = sampleOf(editor);
  return (
    <Section title="In your code" class="sprites-usage grow">
      <div class="scroll column">
        <Advice editor={editor} />
        {sample && <CodeSample text={sample} />}
      </div>
    </Section>
  );
}

function Note({ kind, actions = [], children }: { kind?: "caution" | "problem"; actions?: Command[]; children: ComponentChildren }) {
  return (
    <div class={`sprites-note ${kind ?? ""}`}>
      <p>{children}</p>
      {actions.map(({ title, run }) => (
        <button key={title} type="button" onClick={() => run?.()}>
          {title}
        </button>
      ))}
    </div>
  );
}

function Line({ use }: { use: Use }) {
  return (
    <button type="button" class="link" onClick={() => reveal(use.place)}>
      {use.name ? `${use.place.path}:${use.place.line}` : use.place.path}
    </button>
  );
}

function Advice({ editor }: { editor: Editor }) {
  const { path, sheet, uses, use } = editor;
  if (!use) {
    const load = { title: "Add the lines that load it", run: () => loadSheet(path, sheet, editor.cells.size).catch(notifyFailure) };
    return <Note actions={[load]}>No asset line names this picture.</Note>;
  }
  const problems = editor.problems();
  const failing = problems.findIndex(Boolean);
  if (failing >= 0) {
    const convert = { title: "Save it as indexed", run: () => writeSheet(path, sheet) };
    const needsIndexes =
      sheet.trueColour && uses.some((use) => [use.picture, use.shared].some((file) => names(file, path) && file?.indexed));
    return (
      <Note kind="problem" actions={needsIndexes ? [convert] : []}>
        <Line use={uses[failing]} /> does not build, because {problems[failing]}.
      </Note>
    );
  }
  const [loose] = looseUses(editor);
  if (loose) {
    return <Renumbered editor={editor} use={loose} />;
  }
  const key = use.shared?.path;
  return (
    <Note actions={key ? [{ title: `Open ${key}`, run: () => reveal({ path: key }) }] : []}>
      <Line use={use} /> {describe(use)}
    </Note>
  );
}

function describe(use: Use): string {
  if (!use.name) {
    return "takes its tiles from this picture. Draw one in a cell, and then paint with it in Maps.";
  }
  if (use.kind === "bitmap") {
    return `makes it a bitmap, whose colours follow the palette's order from ${use.firstColour ?? "the number in that line"}.`;
  }
  return use.shared ? `takes the colours' numbers from ${use.shared.path}.` : "loads this picture, with these colour numbers.";
}

function Renumbered({ editor, use }: { editor: Editor; use: Use }) {
  const { sheet } = editor;
  const fits = fitsIndexed(sheet);
  if (fits && !differs(sheet, asTheyAppear(sheet))) {
    return (
      <Note actions={[{ title: "Keep these numbers", run: () => keepNumbers(editor, sheet) }]}>
        <Line use={use} /> numbers the colours as they appear, so painting can change their numbers.
      </Note>
    );
  }
  const own = { title: "Keep these numbers", run: () => keepNumbers(editor, sheet) };
  const games = { title: "Take the game's", run: () => keepNumbers(editor, inOrderOfAppearance(sheet)) };
  return (
    <Note kind="caution" actions={fits ? [own, games] : [games]}>
      <Line use={use} /> numbers the colours as they appear, so the game's numbers are not the palette's.
    </Note>
  );
}

/** Returns what is added to a tile for the palette that an expression numbers. */
function paletteTerm(number: string | undefined): string {
  if (!number || number === "0") {
    return "";
  }
  return /^[1-7]$/.test(number) ? ` + PAL${number}` : ` + ${/^\w+$/.test(number) ? number : `(${number})`} * PAL1`;
}

/** Returns the call that draws the chosen cell or the animation, if the source shows where the tiles are. */
function sampleOf(editor: Editor): string | undefined {
  const { use, sheet, path } = editor;
  if (use?.kind === "bitmap") {
    return `canvas_palette(${use.name})\ncanvas_bitmap(x, y, ${use.name})`;
  }
  const start = use?.kind === "image" && loadedAt("load_tiles", use.name);
  if (!start || !use.cell || Math.max(use.cell.width, use.cell.height) > LARGEST_SPRITE) {
    return undefined;
  }
  const colours = editor.uses.find((other) => other.kind === "palette" && names(other.picture, path));
  const palette = colours && loadedAt("palette_load", colours.name);
  const cells = new Cells(sheet, use.cell);
  const tile = (cell: number) => {
    const number = cells.at(editor.cells.area(cell));
    return number === 0 ? start : `${start} + ${number}${cells.tilesEach > 1 ? ` * ${cells.tilesEach}` : ""}`;
  };
  const draw = (first: string) => `sprite_draw(x, y, ${first}${paletteTerm(palette)}, SIZE_${cells.size.width}X${cells.size.height})`;
  const [first, last] = rangeOf(editor);
  const isAnimated = editor.range.value && first < last && first <= editor.cell && editor.cell <= last;
  if (!isAnimated || editor.chosenCellSize.value) {
    return draw(tile(editor.cell));
  }
  return `local step = sprite_animate(${tile(first)}, ${last - first + 1}, ${cells.tilesEach}, ${framesEach.value})\n${draw("step")}`;
}
