import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { memoized } from "../project/memoized";
import { project } from "../project/project";
import { editCell } from "../sprites/editor";
import { ToolButton } from "../ui/buttons";
import { type Command, setter } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { Menu } from "../ui/menu";
import { notifyFailure } from "../ui/overlays";
import { Empty } from "../ui/panels";
import { boundsOf, contains, intersect, type Point, type Rect, rectBetween } from "../ui/raster";
import { useSize } from "../ui/size";
import { firstTileOf, setWalls, type WallKind, wallsOf } from "./code";
import { read } from "./files";
import { GID_MASK, gridOf } from "./model/grid";
import { addTileset, consoleNumber, type Tile, type Tileset, tileOf, tilesetFiles } from "./model/tilesets";
import { drawTile } from "./pictures";
import type { Session } from "./session";
import { takeStamp } from "./tile-tools";

/** The largest and the smallest that a tile is shown, in CSS pixels. */
const MOST_SIDE = 48;
const LEAST_SIDE = 16;
/** Browsers refuse a canvas that is much larger. */
const MOST_CANVAS_SIDE = 8192;

const tilesOf = memoized((set: Tileset) => [...set.tiles.values()]);

export function TilesetPanel({ session }: { session: Session }) {
  const { tilesets } = session;
  const set: Tileset | undefined = tilesets[session.tilesetIndex.value] ?? tilesets[0];
  const hovered = useSignal<Tile | undefined>(undefined);
  const chosen = [...new Set(session.stamp.value.cells)].flatMap((cell) => tileOf(tilesets, cell) ?? []);
  const picture = (chosen.find((tile) => tile.set === set) ?? (set && tilesOf(set)[0]))?.image.path;
  const add = (path: string) => {
    try {
      session.change(addTileset(session.map, session.path, path, read));
      session.tilesetIndex.value = tilesets.length;
    } catch (error) {
      notifyFailure(error);
    }
  };
  const unused = tilesetFiles(project.paths.value).filter((path) => !tilesets.some((set) => set.path === path || set.image?.path === path));
  const choices = tilesets.map(
    (other, index): Command => ({
      title: `${index + 1}. ${other.name}`,
      pressed: other === set,
      run: () => (session.tilesetIndex.value = index),
    }),
  );
  const additions = unused.map((path): Command => ({ title: `Add ${path}`, icon: icons.plus, run: () => add(path) }));
  const told = hovered.value ?? chosen[0];
  return (
    <section class="section grow map-tileset" aria-label="Tileset">
      <header>
        <Menu label="Tilesets" items={additions.length > 0 ? [...choices, "-", ...additions] : choices}>
          <h3 class="clip">{set?.name ?? "Add a tileset"}</h3>
        </Menu>
        <span class="grow" />
        <WallsMenu session={session} tiles={chosen} />
        <ToolButton
          command={{
            title: "Edit the tiles in Sprites",
            icon: icons.pencil,
            disabled: !picture,
            run: () => editCell(project.stored(picture as string), chosen[0]?.id ?? 0),
          }}
        />
      </header>
      {set && set.tiles.size > 0 ? (
        <Tiles session={session} set={set} hover={setter(hovered)} />
      ) : (
        <Empty>{set?.problem ?? "This map has no tileset."}</Empty>
      )}
      <footer class="faint clip">
        {told && `Tile ${told.id} (first + ${consoleNumber(told.set, told.id)})${told.class && `, ${told.class}`}. `}
        Drag to take several.
      </footer>
    </section>
  );
}

/** The library keeps what a tile does in the code, by its number, and not in the map. */
function WallsMenu({ session, tiles }: { session: Session; tiles: readonly Tile[] }) {
  const first = firstTileOf(session.path);
  if (first === undefined || tiles.length === 0) {
    return null;
  }
  const kindOf = wallsOf(first);
  const item = (title: string, kind: WallKind): Command => {
    const others = tiles.filter((tile) => kindOf(tile) !== kind);
    return { title, run: () => others.length > 0 && setWalls(first, others, kind) };
  };
  const items = [
    item("Make the chosen tiles solid", "TILE_SOLID"),
    item("Make them ledges, solid from above", "TILE_LEDGE"),
    item("Make them open", "0"),
  ];
  return (
    <Menu label="Walls" items={items}>
      <Icon path="M2 3h12v10H2zM2 8h12M8 3v5M5 8v5M11 8v5" />
      Walls
    </Menu>
  );
}

/** Returns the size of a tile's place, so that the whole sheet is as wide as its room if it can be. */
function placeFor({ tileSize, columns, tiles }: Tileset, room: number): Point {
  const side = Math.max(tileSize.width, tileSize.height);
  const fitting = Math.min(MOST_SIDE / side, room / columns / tileSize.width);
  const scale = Math.min(
    Math.max(LEAST_SIDE / side, fitting >= 1 ? Math.floor(fitting) : fitting),
    MOST_CANVAS_SIDE / side / Math.max(columns, tiles.size / columns),
  );
  return { x: Math.ceil(tileSize.width * scale), y: Math.ceil(tileSize.height * scale) };
}

function drawTiles(canvas: HTMLCanvasElement, session: Session, set: Tileset, place: Point): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const chosen = new Set(session.stamp.value.cells.map((cell) => cell & GID_MASK));
  const first = firstTileOf(session.path);
  const kindOf = first === undefined ? () => "0" : wallsOf(first);
  const scale = place.x / set.tileSize.width;
  context.reset();
  context.imageSmoothingEnabled = scale < 1;
  tilesOf(set).forEach((tile, index) => {
    const x = (index % set.columns) * place.x;
    const y = Math.floor(index / set.columns) * place.y;
    const fill = (colour: string, ...box: [number, number, number, number]) =>
      Object.assign(context, { fillStyle: colour }).fillRect(...box);
    const height = tile.source.height * scale;
    drawTile(context, tile, 0, { x, y: y + place.y - height, width: tile.source.width * scale, height });
    fill("#ffffff1c", x + place.x - 1, y, 1, place.y);
    fill("#ffffff1c", x, y + place.y - 1, place.x, 1);
    const markHeight = { TILE_SOLID: 7, TILE_LEDGE: 2 }[kindOf(tile)];
    if (markHeight) {
      fill("#0b0b1a", x + 2, y + 2, 9, markHeight + 2);
      fill("#ffa552", x + 3, y + 3, 7, markHeight);
    }
    if (chosen.has(set.firstGid + tile.id)) {
      Object.assign(context, { strokeStyle: "#0b0b1a", lineWidth: 1 }).strokeRect(x + 2.5, y + 2.5, place.x - 5, place.y - 5);
      Object.assign(context, { strokeStyle: "#42c6ef", lineWidth: 2 }).strokeRect(x + 1, y + 1, place.x - 2, place.y - 2);
    }
  });
}

function Tiles({ session, set, hover }: { session: Session; set: Tileset; hover(tile: Tile | undefined): void }) {
  const holder = useRef<HTMLDivElement>(null);
  const element = useRef<HTMLCanvasElement>(null);
  const start = useRef<Point | null>(null);
  const place = placeFor(set, useSize(holder).width);
  const sheet = boundsOf({ width: set.columns, height: Math.ceil(set.tiles.size / set.columns) });
  useLayoutEffect(
    () => effect(() => drawTiles(element.current as HTMLCanvasElement, session, set, place)),
    [session, set, place.x, place.y],
  );

  const tileAt = (at: Point): Tile | undefined => (contains(sheet, at) ? tilesOf(set)[at.y * set.columns + at.x] : undefined);
  const under = ({ offsetX, offsetY }: PointerEvent) => ({ x: Math.floor(offsetX / place.x), y: Math.floor(offsetY / place.y) });
  const take = (part: Rect) => {
    const gidAt = (x: number, y: number) => set.firstGid + (tileAt({ x: part.x + x, y: part.y + y })?.id ?? -set.firstGid);
    takeStamp(session, gridOf(part, gidAt));
  };
  const move = (event: PointerEvent) => {
    hover(tileAt(under(event)));
    if (start.current) {
      take(intersect(rectBetween(start.current, under(event)), sheet));
    }
  };
  const press = (event: PointerEvent) => {
    element.current?.setPointerCapture(event.pointerId);
    start.current = event.button === 0 && tileAt(under(event)) ? under(event) : null;
    move(event);
  };
  const release = () => {
    start.current = null;
  };
  return (
    <div ref={holder} class="grow scroll map-tiles">
      <canvas
        ref={element}
        tabIndex={-1}
        aria-label="Tiles"
        data-columns={set.columns}
        width={sheet.width * place.x}
        height={sheet.height * place.y}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onPointerLeave={() => hover(undefined)}
        onDblClick={() => set.image && editCell(project.stored(set.image.path), (session.stamp.value.cells[0] & GID_MASK) - set.firstGid)}
      />
    </div>
  );
}
