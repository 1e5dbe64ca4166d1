import type { Size } from "../../ui/raster";
import { gridOf } from "./grid";
import { addLayer, withGrid } from "./layers";
import { mapCodec, type TileMap } from "./map";

/** In a map as high as the screen, a floor then starts where the starter game's does. */
const FLOOR_PIXELS = 20;

function shell(path: string, { width, height }: Size, cell: Size): string {
  const layout = { orientation: "orthogonal", renderorder: "right-down", width, height, tilewidth: cell.width, tileheight: cell.height };
  const counters = { nextlayerid: 1, nextobjectid: 1 };
  if (/\.tmx$/i.test(path)) {
    const attributes = Object.entries({ version: "1.8", ...layout, infinite: 0, ...counters }).map(([name, value]) => `${name}="${value}"`);
    return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes.join(" ")}/>\n`;
  }
  const values = { version: "1.8", type: "map", ...layout, infinite: false, ...counters, layers: [], tilesets: [] };
  return `${JSON.stringify(values, Object.keys(values).sort(), 1)}\n`;
}

/** Returns an empty map with a tile layer and an object layer, in the format that its path names. */
export function blankMap(path: string, size: Size, cell: Size): TileMap {
  const bare = mapCodec.decode(new TextEncoder().encode(shell(path, size, cell)));
  const [withTiles] = addLayer(bare, "tiles", "Ground");
  return addLayer(withTiles, "objects", "Things")[0];
}

/** Fills the last rows of a blank map: the top one with its first tile, and the others with its second. */
export function withFloor(map: TileMap): TileMap {
  const top = map.height - Math.ceil(FLOOR_PIXELS / map.cell.height);
  const floor = gridOf(map, (_, y) => (y < top ? 0 : y === top ? 1 : 2));
  return withGrid(map, map.layers[0], floor);
}
