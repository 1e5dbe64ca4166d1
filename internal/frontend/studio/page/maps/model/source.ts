// What a project's source says about its maps. Lines that are written in another way, as through a macro, are not found.

import { resolvePath } from "../../project/paths";
import type { Layer, TileMap } from "./map";

export interface Source {
  path: string;
  text: string;
}

/** A change to a source's text. */
export interface Edit {
  source: Source;
  start: number;
  end: number;
  text: string;
}

/** An asset that `map` or `objects` makes of a layer. */
export interface Use {
  source: Source;
  line: number;
  asset: string;
  kind: "tiles" | "objects";
  mapPath: string;
  /** It is "" for the map's only layer of its kind. */
  layer: string;
  /** Where the layer's name and the comma before it are, or would be. */
  start: number;
  end: number;
  /** The formula of the first tile and its palette, or "". */
  first: string;
}

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;

export function isName(text: string): boolean {
  return new RegExp(`^${NAME}$`, "u").test(text);
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function unquoted(literal: string): string {
  return literal.slice(1, -1).replace(/\\(.)/g, "$1");
}

/** Returns the text with spaces in place of its comments. */
export function codeOf({ text }: Source): string {
  return text.replace(new RegExp(String.raw`${STRING}|'\\?.'|;.*`, "g"), (token) =>
    token.startsWith(";") ? " ".repeat(token.length) : token,
  );
}

export function usesIn(source: Source): Use[] {
  const head = String.raw`^[ \t\uFEFF]*asset\s+(${NAME})\s*=\s*(map|objects)\s*\(\s*(${STRING})`;
  const pattern = new RegExp(String.raw`(${head})(\s*,\s*(${STRING}))?(?:\s*,\s*(.*))?\)`, "gimu");
  return [...codeOf(source).matchAll(pattern)].flatMap(({ index, 1: head, 2: asset, 3: word, 4: file, 5: naming, 6: layer, 7: first }) => {
    if (first && !layer) {
      return []; // a constant names the layer
    }
    const start = index + head.length;
    return {
      source,
      line: source.text.slice(0, index).split("\n").length,
      asset,
      kind: word.toLowerCase() === "map" ? "tiles" : "objects",
      mapPath: resolvePath(source.path, unquoted(file)),
      layer: layer ? unquoted(layer) : "",
      start,
      end: start + (naming?.length ?? 0),
      first: first?.trim() ?? "",
    };
  });
}

/** Returns those of a map's uses that load a layer. */
export function usesOfLayer(uses: readonly Use[], map: TileMap, layer: Layer): Use[] {
  const isOnly = map.layers.filter(({ kind }) => kind === layer.kind).length === 1;
  return uses.filter((use) => use.kind === layer.kind && (use.layer === "" ? isOnly : use.layer.normalize() === layer.name.normalize()));
}

/** Returns the edits that keep a map's uses on the same layers, after a layer has been renamed or has got another of its kind. */
export function followLayers(uses: readonly Use[], before: TileMap, after: TileMap): Edit[] {
  return before.layers.flatMap((old) => {
    const layer = after.layers.find(({ key, kind }) => key === old.key && kind === old.kind);
    const isLost = (use: Use) => after.layers.every((other) => usesOfLayer([use], after, other).length === 0);
    const lost = usesOfLayer(uses, before, old).filter(isLost);
    // A layer without an id is known only by its place, which another may have taken.
    if (!layer || (layer.name !== old.name && before.layers.length !== after.layers.length)) {
      return [];
    }
    return lost.map(({ source, start, end }) => ({ source, start, end, text: `, ${quoted(layer.name)}` }));
  });
}

/** A `const` or an `enum`. */
export interface Constants {
  source: Source;
  names: string[];
  isEnum: boolean;
  comment: string;
  /** Where its last name or value ends. */
  end: number;
}

export function constantsIn(source: Source): Constants[] {
  const statements = codeOf(source).matchAll(/^\uFEFF?(const|enum)[ \t]+((?:.*,\s*\n)*.*)/gim);
  return [...statements].map(({ index, 0: whole, 1: word, 2: list }) => {
    const isEnum = word.toLowerCase() === "enum";
    const names = [...list.matchAll(new RegExp(String.raw`(?:^|,)\s*(${NAME})\s*(?=[=,:]|$)`, "gu"))].map((match) => match[1]);
    const end = index + whole.trimEnd().length;
    return { source, names: isEnum ? names : names.slice(0, 1), isEnum, comment: source.text.slice(end, index + whole.length), end };
  });
}

/** Returns the enum that a new class belongs in: the one with most of the classes in use, or else one that says that it has classes. */
export function enumForClass(constants: readonly Constants[], inUse: readonly string[]): Constants | undefined {
  const score = ({ names, comment }: Constants) =>
    2 * names.filter((name) => inUse.includes(name)).length + Number(/\bclasses\b/.test(comment));
  return constants.filter((statement) => statement.isEnum && score(statement) > 0).toSorted((a, b) => score(b) - score(a))[0];
}

/** Its comment stays in its column while there is room. */
export function addToEnum({ source, end, comment }: Constants, name: string): Edit {
  const text = `, ${name}`;
  const spare = Math.max(0, comment.indexOf(";") - 2);
  return { source, start: end, end: end + Math.min(spare, text.length), text };
}

/** Returns the new text of each source that some edits change, by its path. */
export function applied(edits: readonly Edit[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { source, start, end, text } of edits.toSorted((a, b) => b.start - a.start)) {
    const old = texts.get(source.path) ?? source.text;
    texts.set(source.path, old.slice(0, start) + text + old.slice(end));
  }
  return texts;
}
