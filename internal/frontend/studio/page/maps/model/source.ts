// What a project's source says about its maps.
import type { FileEdit } from "../../project/edits";
import type { Place } from "../../project/paths";
import { type Constants, quoted, type Sources } from "../../project/source";
import type { Layer, TileMap } from "./map";

/** An asset that `map` or `objects` makes of a layer. */
export interface Use {
  place: Place;
  asset: string;
  kind: "tiles" | "objects";
  mapPath: string;
  /** It is "" for the map's only layer of its kind. */
  layer: string;
  /** The formula of the first tile and its palette, or "". */
  first: string;
  naming(layer: string): FileEdit;
}

export function usesIn(code: Sources): Use[] {
  return code.assets.flatMap(({ statement, name, kind, operands: [, named, first], files: [file] }) => {
    const layer = named ? code.stringOf(named) : "";
    if ((kind !== "map" && kind !== "objects") || !file || layer === undefined) {
      return [];
    }
    return {
      place: statement.place,
      asset: name,
      kind: kind === "map" ? "tiles" : kind,
      mapPath: file.path,
      layer,
      first: first?.text ?? "",
      // A constant that holds the name may serve other maps too, so it stays as it is.
      naming: (layer) => (named ? named.replacedBy(quoted(layer)) : file.operand.followedBy(`, ${quoted(layer)}`)),
    };
  });
}

/** Returns those of a map's uses that load a layer. */
export function usesOfLayer(uses: readonly Use[], map: TileMap, layer: Layer): Use[] {
  const isOnly = map.layers.filter(({ kind }) => kind === layer.kind).length === 1;
  return uses.filter((use) => use.kind === layer.kind && (use.layer === "" ? isOnly : use.layer.normalize() === layer.name.normalize()));
}

/** Returns the edits that keep a map's uses on the same layers, after a layer has been renamed or has got another of its kind. */
export function followLayers(uses: readonly Use[], before: TileMap, after: TileMap): FileEdit[] {
  return before.layers.flatMap((old) => {
    const layer = after.layers.find(({ key, kind }) => key === old.key && kind === old.kind);
    const isLost = (use: Use) => after.layers.every((other) => usesOfLayer([use], after, other).length === 0);
    const lost = usesOfLayer(uses, before, old).filter(isLost);
    // A layer without an id is known only by its place, which another may have taken.
    if (!layer || (layer.name !== old.name && before.layers.length !== after.layers.length)) {
      return [];
    }
    return lost.map((use) => use.naming(layer.name));
  });
}

/** Returns the enum that a new class belongs in: the one with most of the classes in use, or else one that says that it has classes. */
export function enumForClass(constants: readonly Constants[], inUse: readonly string[]): Constants | undefined {
  const score = ({ names, statement }: Constants) =>
    2 * names.filter((name) => inUse.includes(name)).length + Number(/\bclasses\b/.test(statement.rest));
  return constants.filter((one) => one.statement.word(0) === "enum" && score(one) > 0).toSorted((a, b) => score(b) - score(a))[0];
}

/** Its comment stays in its column while there is room. */
export function addToEnum({ statement }: Constants, name: string): FileEdit {
  const edit = statement.followedBy(`, ${name}`);
  const spare = Math.max(0, statement.rest.indexOf(";") - 2);
  return { ...edit, to: edit.to + Math.min(spare, edit.insert.length) };
}
