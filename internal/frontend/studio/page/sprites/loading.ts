import { addLoadingLines, freeName, type Survey, surveySource } from "../project/loading";
import { CONSOLE_TILES, TILE_SIDE } from "../project/machine";
import { MAIN_FILE, stemOf } from "../project/paths";
import { quoted } from "../project/source";
import { notify } from "../ui/overlays";
import type { Size } from "../ui/raster";
import { fitsIndexed, problemOf } from "./numbering";
import type { Sheet } from "./sheet";

/** Returns why the console has no room for a sheet's tiles, or "". */
export function lackOfRoom(survey: Survey, { width, height }: Size): string {
  const tiles = Math.ceil((width * height) / TILE_SIDE ** 2);
  const left = Math.max(0, CONSOLE_TILES - survey.tileNumber);
  return tiles > left ? `The sheet has ${tiles} tiles, but the console has room for ${left} more.` : "";
}

/** Adds the lines that load a sheet after the other tiles, and its colours into a free palette. */
export async function loadSheet(path: string, sheet: Sheet, cell: Size): Promise<void> {
  const survey = await surveySource();
  const lack = lackOfRoom(survey, sheet);
  if (lack) {
    throw new Error(lack);
  }
  const stem = freeName(survey, stemOf(path), ["_art", "_colours", "_tile"]);
  const [art, colours, tiles] = [`${stem}_art`, `${stem}_colours`, `${stem.toUpperCase()}_TILE`];
  const indexed = !sheet.trueColour && fitsIndexed(sheet);
  const file = indexed ? `indexed(${quoted(path)})` : quoted(path);
  const size = cell.width === TILE_SIDE && cell.height === TILE_SIDE ? "" : `, ${cell.width}, ${cell.height}`;
  const image = `asset ${art} = image(${file}${size})`;
  const problem = problemOf({ place: { path: MAIN_FILE }, name: art, kind: "image", picture: { path, indexed }, cell }, () => sheet);
  if (problem) {
    throw new Error(`It cannot be loaded as tiles, because ${problem}.`);
  }
  const needs = { "sprite.kasm": "sprite_draw", "palette.kasm": "palette_load" };
  await addLoadingLines({
    includes: Object.entries(needs).flatMap(([library, name]) => (survey.names.includes(name) ? [] : [library])),
    declarations: ["", `const ${tiles} = ${survey.tile}`, image, `asset ${colours} = palette(${file})`],
    setup: [`load_tiles ${tiles}, ${art}`, ...(survey.palette > 0 ? [`palette_load(${survey.palette}, ${colours})`] : [])],
  });
  if (survey.palette === 0) {
    notify(`No palette is free. Load ${colours} into one with palette_load where you need it.`, { failure: true });
  }
}
