import { batch, computed, signal, untracked } from "@preact/signals";
import { type Document, notifyOvertaken, openDocument } from "../project/document";
import { SCREEN } from "../project/machine";
import { memoized } from "../project/memoized";
import { project } from "../project/project";
import { fileOnShow } from "../shell/navigation";
import { Camera } from "../ui/camera";
import { notify } from "../ui/overlays";
import { boundsOf, intersect, type Point, type Rect } from "../ui/raster";
import { remembered } from "../ui/remembered";
import { editSource, type Loadable, uses, usesOf } from "./code";
import { read } from "./files";
import type { Grid } from "./format/cells";
import { encodeFile } from "./format/file";
import { numberOf } from "./format/part";
import { gridOf } from "./model/grid";
import { withRoot } from "./model/layers";
import { type Layer, mapCodec, pixelSize, type TileMap } from "./model/map";
import { type MapObject, objectsOf } from "./model/objects";
import { followLayers } from "./model/source";
import { readLinked, recounted, type Tileset, tilesetsOf } from "./model/tilesets";

type TileTool = "stamp" | "eraser" | "fill" | "rectangle" | "select";
type ObjectTool = "select" | "rectangle" | "point" | "tile";

export const tileTool = signal<TileTool>("stamp");
export const objectTool = signal<ObjectTool>("select");
export const showsGrid = remembered("maps/grid", true);
export const showsScreen = remembered("maps/screen", true);
export const snaps = remembered("maps/snap", true);
export const dimsOthers = signal(false);

/** Session is what the pane knows of one map. Its members may be used only while the document has a value. */
export class Session {
  readonly camera = new Camera();
  readonly layerKey = signal("");
  readonly tilesetIndex = signal(0);
  readonly stamp = signal<Grid>(gridOf({ width: 1, height: 1 }, () => 1));
  /** The cells that are selected, in every tile layer. */
  readonly selectedCells = signal<Rect | null>(null);
  readonly selectedKeys = signal<readonly number[]>([]);
  /** The class that a new object gets. */
  readonly nextClass = signal("");
  /** Where the pointer is, in the map's pixels. */
  readonly pointer = signal<Point | null>(null);
  /** Where a line of stamps starts, while Shift is held. */
  readonly lineStart = signal<Point | null>(null);
  /** The rectangle that is being dragged out, in the map's pixels. */
  readonly band = signal<Rect | null>(null);

  /** Painting changes the map but not this, so the tilesets are not read again. */
  readonly #tilesetText = computed(
    () => this.document.value && JSON.stringify(this.map.cell) + this.map.file.root.list("tilesets").join(""),
  );
  readonly #tilesets = computed(() =>
    this.#tilesetText.value
      ? tilesetsOf(
          untracked(() => this.map),
          this.path,
          read,
        )
      : [],
  );
  readonly #objects = computed(() => {
    const surroundings = { mapPath: this.path, tilesets: this.tilesets, read };
    const layers = this.document.value?.layers.filter(({ kind }) => kind === "objects") ?? [];
    return new Map(layers.map((layer) => [layer.key, objectsOf(layer, surroundings)]));
  });

  constructor(readonly document: Document<TileMap>) {
    untracked(() => {
      if (document.value) {
        // A long level would be tiny if it were all in view.
        const { width, height } = pixelSize(this.map);
        this.camera.fit(intersect(boundsOf({ width: 1.25 * SCREEN.width, height: 1.5 * SCREEN.height }), boundsOf({ width, height })));
      }
    });
  }

  get path(): string {
    return this.document.path;
  }

  get map(): TileMap {
    return this.document.value as TileMap;
  }

  get tilesets(): readonly Tileset[] {
    return this.#tilesets.value;
  }

  /** The layer that the tools work on. */
  get layer(): Layer | undefined {
    const layers = this.document.value?.layers ?? [];
    return layers.find(({ key }) => key === this.layerKey.value) ?? layers.find(({ kind }) => kind === "tiles") ?? layers[0];
  }

  /** The selected cells that are in the layer. */
  get selection(): Rect | null {
    const part = this.selectedCells.value && this.layer?.grid && intersect(this.selectedCells.value, boundsOf(this.layer.grid));
    return part && part.width > 0 && part.height > 0 ? part : null;
  }

  objectsIn(layer: Layer | undefined): readonly MapObject[] {
    return this.#objects.value.get(layer?.key ?? "") ?? [];
  }

  get selectedObjects(): MapObject[] {
    const keys = new Set(this.selectedKeys.value);
    return this.objectsIn(this.layer).filter(({ key }) => keys.has(key));
  }

  get classesInUse(): string[] {
    return [...new Set([...this.#objects.value.values()].flat().map((object) => object.class))].filter(Boolean);
  }

  get loadable(): Loadable {
    const art = ({ tilesets }: Session) => JSON.stringify(tilesets.map((set) => [set.firstGid, set.tileSize, set.image?.path ?? set.path]));
    const twin = uses.value.find(({ kind, first, mapPath }) => kind === "tiles" && first && art(sessionOf(mapPath)) === art(this));
    return { path: this.path, map: this.map, tilesets: this.tilesets, twin };
  }

  chooseLayer(key: string): void {
    if (key !== this.layer?.key) {
      this.selectedKeys.value = [];
    }
    this.layerKey.value = key;
  }

  /** Returns the layer if it can be edited, and otherwise tells the user why not. */
  editableLayer(): Layer | undefined {
    const { layer } = this;
    const refusal = layer?.problem ?? (layer?.locked ? "It is locked." : layer?.shown ? "" : "It is hidden.");
    if (layer && refusal) {
      notify(`The layer "${layer.name}" cannot be edited. ${refusal}`);
    }
    return refusal ? undefined : layer;
  }

  /** Returns a function that writes one step of the history again and again. It refuses once something else has changed the map. */
  gesture(): (map: TileMap) => void {
    let last = this.map;
    const write = (map: TileMap) => {
      if (this.document.value === last) {
        this.document.change(this.#withTileCounts(map), write);
        last = this.map;
      } else {
        notifyOvertaken(this.path);
      }
    };
    return write;
  }

  change(map: TileMap): void {
    this.gesture()(map);
  }

  /** Does something to the layers, and keeps the code's `map` and `objects` on the ones that they named. */
  withCode(action: () => void): void {
    const before = this.document.value;
    batch(() => {
      action();
      const after = this.document.value;
      editSource(before && after ? followLayers(usesOf(this.path), before, after) : [], "Changed the name of the layer in");
    });
  }

  /** A tileset says how many tiles it has, which is out of date once its picture has grown. */
  #withTileCounts(map: TileMap): TileMap {
    let { root } = map.file;
    for (const set of this.#tilesets.peek()) {
      const embedded =
        set.path === this.path ? root.list("tilesets").find((part) => numberOf(part, "firstgid") === set.firstGid) : undefined;
      const part = recounted({ ...set, part: embedded ?? set.part });
      if (part && embedded) {
        root = root.mapList("tilesets", (old) => (old === embedded ? part : old));
      } else if (part && set.path !== this.path) {
        project.write(project.stored(set.path), encodeFile({ ...readLinked(set.path, read), root: part }));
      }
    }
    return root === map.file.root ? map : withRoot(map, root);
  }
}

const sessionFor = memoized((document: Document<TileMap>) => new Session(document));

export function sessionOf(path: string): Session {
  return sessionFor(openDocument(path, mapCodec));
}

/** Returns the session of the map that is on show, if the project has a map. */
export function sessionOnShow(): Session | undefined {
  const path = fileOnShow("maps");
  return path ? sessionOf(path) : undefined;
}
