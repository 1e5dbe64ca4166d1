export type Value = string | number | boolean;
export type Values = Readonly<Record<string, Value>>;

/** The lists in a Tiled file, by their names in JSON. */
export type ListName = "layers" | "objects" | "tilesets" | "tiles" | "chunks";

/** The kinds of part that can be added to a map, by their names in XML. */
export type NewKind = "layer" | "objectgroup" | "object" | "tileset";

/**
 * An element of a Tiled file in XML, or an object of one in JSON. It remembers every character that it was read from,
 * so that `toString` differs from the file only where something was changed. A change returns a new part.
 */
export interface Part {
  /** An attribute, or a key that holds a string, a number or a boolean. */
  get(key: string): string | undefined;
  with(values: Values): Part;
  child(name: string): Part | undefined;
  list(name: ListName): readonly Part[];
  /** Replaces each part of a list, or removes it if `change` returns nothing. */
  mapList(name: ListName, change: (part: Part, index: number) => Part | undefined): Part;
  /** Makes a part that is laid out to go in a list of this one. */
  create(name: ListName, kind: NewKind, values: Values): Part;
  insert(name: ListName, index: number, part: Part): Part;
  toString(): string;
}

/** Keeps a damaged file from using up the stack. */
export const MOST_DEPTH = 200;

export function numberOf(part: Part | undefined, key: string, otherwise = 0): number {
  const number = Number(part?.get(key) ?? otherwise);
  return Number.isFinite(number) ? number : otherwise;
}

export function flagOf(part: Part, key: string, otherwise = false): boolean {
  const text = part.get(key);
  return text === undefined ? otherwise : text === "1" || text === "true";
}

/** Tiled 1.9 says "class" where the versions before and after it say "type". */
export function classOf(part: Part | undefined): string {
  return part?.get("type") || part?.get("class") || "";
}
