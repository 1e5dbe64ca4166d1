// The project's source, as the Maps pane reads and changes it.

import { computed } from "@preact/signals";
import { applyEdits, type FileEdit } from "../project/edits";
import { addLoadingLines, freeName, type LoadingLines, surveySource } from "../project/loading";
import { CONSOLE_TILES } from "../project/machine";
import { MAIN_FILE, relativePath, samePath, stemOf } from "../project/paths";
import { project } from "../project/project";
import { quoted, sources } from "../project/source";
import { reveal } from "../shell/navigation";
import { notify } from "../ui/overlays";
import { type Layer, pixelSize, type TileMap } from "./model/map";
import { addToEnum, enumForClass, type Use, usesIn, usesOfLayer } from "./model/source";
import { consoleNumber, consoleTilesEach, endOf, type Tile, type Tileset } from "./model/tilesets";

/** The size of MAP_BACK and MAP_FRONT, in pixels. */
const CONSOLE_MAP = { width: 512, height: 256 };
/** A new enum of classes starts here, apart from the small numbers of other enums, which may be classes too. */
const FIRST_CLASS = 100;
/** Where `kocka fmt` puts a comment that follows a short statement. */
const COMMENT_COLUMN = 36;

export const uses = computed(() => usesIn(sources.value));
export const constantNames = computed(() => new Set(sources.value.constants.flatMap(({ names }) => names.map((name) => name.normalize()))));

export function usesOf(mapPath: string): Use[] {
  return uses.value.filter((use) => samePath(use.mapPath, mapPath));
}

/** Changes the source, and tells the user with a sentence that the file's name ends. */
export function editSource(edits: readonly FileEdit[], what: string): void {
  if (edits.length === 0) {
    return;
  }
  const [{ path, from }] = edits;
  const line = project.text(path)?.slice(0, from).split("\n").length;
  applyEdits(edits);
  notify(`${what} ${path}.`, { action: { title: "Show", run: () => reveal({ path, line }) } });
}

/** Returns the names that a class might have: those in use, then the rest of their enum, then all other constants. */
export function classChoices(inUse: readonly string[]): { likely: string[]; all: string[] } {
  const likely = new Set([...inUse, ...(enumForClass(sources.value.constants, inUse)?.names ?? [])]);
  return { likely: [...likely].sort(), all: [...new Set([...likely, ...constantNames.value])] };
}

export async function addClass(name: string, inUse: readonly string[]): Promise<void> {
  if ((await surveySource()).names.includes(name)) {
    notify(`The name ${name} is taken by the code, the library or the language. Choose another.`, { failure: true });
    return;
  }
  const home = enumForClass(sources.value.constants, inUse);
  if (home) {
    editSource([addToEnum(home, name)], `Added ${name} to an enum in`);
  } else {
    await addLoadingLines({
      declarations: [`${`enum ${name} = ${FIRST_CLASS}`.padEnd(COMMENT_COLUMN - 2)}  ; the classes of the maps' objects`],
    });
  }
}

/** A map, with what its loading lines depend on. */
export interface Loadable {
  path: string;
  map: TileMap;
  tilesets: readonly Tileset[];
  /** Another map's use whose tiles are the same, and so are loaded already. */
  twin?: Use;
}

/** Returns the formula of the map word at which the code loads a map's tiles. */
export function firstTileOf(mapPath: string): string | undefined {
  return usesOf(mapPath).find(({ kind }) => kind === "tiles")?.first;
}

function objectLines(asset: string, file: string, layer: Layer): string[] {
  return [
    `; map_each_object(${asset}, len(${asset}), visit) calls your func`,
    "; visit(object: MapObject) with the kind, x, y, width and height of each object.",
    `asset ${asset} = objects(${file}, ${quoted(layer.name)})`,
  ];
}

function mapLine(asset: string, file: string, layer: Layer, first: string): string {
  return `asset ${asset} = map(${[file, quoted(layer.name), first].filter(Boolean).join(", ")})`;
}

/** Adds the lines that load the first of a map's tile layers, with its tiles, and maybe an object layer. */
export async function loadMap({ path, tilesets, twin }: Loadable, tiles: Layer, objects?: Layer): Promise<void> {
  const survey = await surveySource();
  const name = freeName(survey, stemOf(path), ["", "_tile", "_tiles", "_colours", "_objects"]);
  const file = quoted(relativePath(MAIN_FILE, path));
  const last = tilesets.at(-1);
  const needed = last ? consoleNumber(last, endOf(last)) : 0;
  const lines = { includes: ["map.kasm"], declarations: [""], setup: [] as string[] };
  const open = [
    "; To scroll the map, call map_scroll(x, y) or map_look_at(x, y).",
    `map_open(MAP_BACK, ${name}, ${name}.width, ${name}.height)`,
  ];
  if (twin) {
    lines.declarations.push(mapLine(name, file, tiles, twin.first));
    lines.setup.push(...open);
  } else if (survey.palette === 0 || survey.tileNumber + needed > CONSOLE_TILES) {
    lines.declarations.push(mapLine(name, file, tiles, ""));
    const lack =
      survey.palette === 0 ? "every palette is in use" : `it needs ${needed} tiles and ${CONSOLE_TILES - survey.tileNumber} are free`;
    notify(`The game does not show ${path} yet, because ${lack}. Choose where its tiles go, and call map_open.`, { failure: true });
  } else {
    const first = `${name.toUpperCase()}_TILE`;
    lines.includes.push(...(survey.names.includes("palette_load") ? [] : ["palette.kasm"]));
    lines.declarations.push(
      `const ${first} = ${survey.tile}`,
      `asset ${name}_tiles = image(${file})`,
      `asset ${name}_colours = palette(${file})`,
      mapLine(name, file, tiles, `${first} + PAL${survey.palette}`),
    );
    lines.setup.push(`load_tiles ${first}, ${name}_tiles`, `palette_load(${survey.palette}, ${name}_colours)`, ...open);
  }
  lines.declarations.push(...(objects ? objectLines(`${name}_objects`, file, objects) : []));
  await addLoadingLines(lines);
}

/** The console has two maps. A second layer goes on the front one, if the first is on the back one and the second fits. */
function secondLayerLines({ path, map }: Loadable, layer: Layer, asset: string): LoadingLines {
  const loaded = map.layers.filter((other) => other.kind === "tiles" && usesOfLayer(usesOf(path), map, other).length > 0);
  const first = usesOf(path).find(({ kind }) => kind === "tiles") as Use;
  const isOnBack = sources.value.calls("map_open").some(([map, asset]) => map?.text === "MAP_BACK" && asset?.text === first.asset);
  const { width, height } = pixelSize(map);
  const fits = width <= CONSOLE_MAP.width && height <= CONSOLE_MAP.height;
  const line = mapLine(asset, quoted(relativePath(MAIN_FILE, path)), layer, first.first);
  if (loaded.length === 1 && isOnBack && fits && map.layers.indexOf(layer) > map.layers.indexOf(loaded[0])) {
    return {
      declarations: [line],
      setup: ["; FRONT_X and FRONT_Y scroll this layer.", `map_draw(MAP_FRONT, ${asset}, ${asset}.width, ${asset}.height)`],
    };
  }
  notify("The layer is now an asset. To show it, call map_open, or map_draw if it fits in 512 × 256 pixels.");
  return { declarations: [line] };
}

/** Adds the lines that load a layer that the code does not load yet. */
export async function loadLayer(loadable: Loadable, layer: Layer): Promise<void> {
  const { path } = loadable;
  if (layer.kind === "tiles" && firstTileOf(path) === undefined) {
    return loadMap(loadable, layer);
  }
  const asset = freeName(await surveySource(), `${stemOf(path)} ${layer.name}`);
  const file = quoted(relativePath(MAIN_FILE, path));
  await addLoadingLines(
    layer.kind === "tiles"
      ? secondLayerLines(loadable, layer, asset)
      : { includes: ["map.kasm"], declarations: objectLines(asset, file, layer) },
  );
}

/** What walls.kasm makes of a tile. */
export type WallKind = "TILE_SOLID" | "TILE_LEDGE" | "0";

/** Returns how the formula of a tile starts, up to its number in the map. */
function tilePrefix(first: string): string {
  return `${/^[\w\s+]*$/.test(first) ? first || "0" : `(${first})`} + `;
}

/** Adds the lines that give some tiles a kind, with one for each run of them. */
export function setWalls(first: string, tiles: readonly Tile[], kind: WallKind): Promise<void> {
  const runs: { start: number; count: number }[] = [];
  for (const { set, id } of [...new Set(tiles)].sort((a, b) => consoleNumber(a.set, a.id) - consoleNumber(b.set, b.id))) {
    const start = consoleNumber(set, id);
    const last = runs.at(-1);
    if (last && last.start + last.count === start) {
      last.count += consoleTilesEach(set);
    } else {
      runs.push({ start, count: consoleTilesEach(set) });
    }
  }
  const hint =
    sources.value.calls("map_set_kinds").length > 0 ? [] : ["; body_move_in_map(body) stops at walls, and map_kinds_at(x, y) finds them."];
  const calls = runs.map(({ start, count }) => `map_set_kinds(${tilePrefix(first)}${start}, ${count}, ${kind})`);
  return addLoadingLines({ includes: ["walls.kasm"], setup: [...hint, ...calls] });
}

/** Returns a function that gives the kind which the lines of setWalls leave a tile with. */
export function wallsOf(first: string): (tile: Tile) => string {
  const prefix = tilePrefix(first);
  const calls = sources.value.calls("map_set_kinds").filter(([tile]) => tile?.text.startsWith(prefix));
  const runs = calls.map(([tile, count, kind]) => [tile.text.slice(prefix.length), count?.text, kind?.text]);
  return ({ set, id }) => {
    const number = consoleNumber(set, id);
    return runs.findLast(([start, count]) => number >= Number(start) && number < Number(start) + Number(count))?.[2] ?? "0";
  };
}
