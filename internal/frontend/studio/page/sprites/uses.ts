// Finds the lines that make assets of pictures. It reads the text alone, so that it works while a project does not build.

import { resolvePath } from "../project/paths";
import type { Size } from "../ui/raster";
import { tileSide } from "./sheet";

export type Kind = "image" | "palette" | "tileset" | "tilemap" | "bitmap";

/** An argument that names a file, and the place of its string in the source's text. */
export interface Argument {
  readonly path: string;
  readonly indexed: boolean;
  readonly from: number;
  readonly to: number;
}

/** One `asset name = kind("picture.png", ...)`. */
export interface Use {
  readonly source: string;
  readonly line: number;
  /** It is "" where a Tiled file uses the picture. */
  readonly name: string;
  readonly kind: Kind;
  readonly picture: Argument;
  /** The picture whose colour numbers this one takes. */
  readonly shared?: Argument;
  /** Set for an image, unless its size is an expression. */
  readonly cell?: Size;
  /** Set for a bitmap, unless it is an expression. */
  readonly firstColour?: number;
}

export type Texts = readonly (readonly [path: string, text: string])[];

const text = String.raw`"(?:[^"\\\n]|\\.)*"`;
const stringOrComment = new RegExp(`${text}|'(?:[^'\\\\\n]|\\\\.)'|;.*`, "g");
const assetLine =
  /^([ \t\uFEFF]*asset[ \t]+)([^\s=]+)[ \t]*=[ \t]*(image|palette|tileset|tilemap|bitmap)[ \t]*\(((?:.*,[ \t]*\r?\n)*.*)\)/gim;
const argument = new RegExp(`(indexed\\s*\\(\\s*)?(${text})\\s*\\)?|[^,"\\s](?:[^,"(]|\\([^)]*\\))*`, "gi");
const constantLine = /^[ \t\uFEFF]*const[ \t]+([^\s=]+)[ \t]*=[ \t]*(\w+)[ \t]*\r?$/gim;

/** Blanks comments, so that everything else stays in its place. */
const withoutComments = (source: string) =>
  source.replace(stringOrComment, (found) => (found[0] === ";" ? " ".repeat(found.length) : found));

/** An accent may be stored with its letter or after it. */
export const names = (argument: Argument | undefined, path: string): boolean => argument?.path.normalize() === path.normalize();

export function findUses(sources: Texts): Use[] {
  const codes = sources.map(([path, source]) => ({ path, code: withoutComments(source) }));
  const constants = new Map(codes.flatMap(({ code }) => [...code.matchAll(constantLine)].map(([, name, value]) => [name, value] as const)));
  const numberOf = (expression: string) => {
    const value = Number(constants.get(expression) ?? expression);
    return Number.isInteger(value) ? value : undefined;
  };
  return codes.flatMap(({ path, code }) => [...code.matchAll(assetLine)].flatMap((line) => readUse(path, code, line, numberOf) ?? []));
}

function readUse(
  source: string,
  code: string,
  line: RegExpExecArray,
  numberOf: (expression: string) => number | undefined,
): Use | undefined {
  const [whole, , name, word, list] = line;
  const start = line.index + whole.length - 1 - list.length;
  const files: Argument[] = [];
  const numbers: (number | undefined)[] = [];
  for (const found of list.matchAll(argument)) {
    const [expression, indexed = "", quoted] = found;
    const from = start + found.index + indexed.length;
    if (quoted) {
      files.push({ path: resolvePath(source, quoted.slice(1, -1)), indexed: indexed !== "", from, to: from + quoted.length });
    } else if (files.length === 0) {
      return undefined;
    } else {
      numbers.push(numberOf(expression.trim()));
    }
  }
  if (files.length === 0) {
    return undefined;
  }
  const kind = word.toLowerCase() as Kind;
  const [width, height] = numbers.length === 0 ? [tileSide, tileSide] : numbers;
  return {
    source,
    line: code.slice(0, line.index).split("\n").length,
    name,
    kind,
    picture: files[0],
    shared: files[1],
    cell: kind === "image" && isSide(width) && isSide(height) ? { width, height } : undefined,
    firstColour: kind !== "bitmap" ? undefined : numbers.length === 0 ? 1 : numbers[0],
  };
}

const isSide = (side: number | undefined): side is number => side !== undefined && side > 0 && side % tileSide === 0;

/** Returns the arguments that number a picture's colours as they appear. */
export function renumbering(use: Use, path: string): Argument[] {
  const candidates = use.kind === "bitmap" ? [] : [use.shared ?? use.picture];
  return candidates.filter((argument) => names(argument, path) && !argument.indexed);
}

/** Puts `indexed()` around some arguments of a source. */
export function withIndexed(source: string, list: readonly Argument[]): string {
  const lastFirst = list.toSorted((a, b) => b.from - a.from);
  return lastFirst.reduce((code, { from, to }) => `${code.slice(0, from)}indexed(${code.slice(from, to)})${code.slice(to)}`, source);
}

/** Finds a Tiled file that names a picture. An asset that is made from one numbers the colours as they appear. */
export function findTiledUse(files: Texts, path: string): Use | undefined {
  const picture = { path, indexed: false, from: 0, to: 0 };
  for (const [source, content] of files) {
    const strings = [...content.matchAll(/"([^"\n]+\.png)"/gi)];
    if (strings.some(([, name]) => names(picture, resolvePath(source, name)))) {
      const [width, height] = [/tilewidth\W+(\d+)/, /tileheight\W+(\d+)/].map((side) => Number(side.exec(content)?.[1]));
      return { source, line: 1, name: "", kind: "palette", picture, cell: isSide(width) && isSide(height) ? { width, height } : undefined };
    }
  }
  return undefined;
}

/** Returns the first argument of the call that has an asset's name as its second, as `load_tiles` and `palette_load` do. */
export function loadedAt(sources: Texts, routine: string, asset: string): string | undefined {
  const call = new RegExp(String.raw`\b${routine}[ \t(]+(.+),[ \t]*([^\s,)]+)`, "g");
  return sources.flatMap(([, source]) => [...withoutComments(source).matchAll(call)]).find(([, , name]) => name === asset)?.[1];
}
