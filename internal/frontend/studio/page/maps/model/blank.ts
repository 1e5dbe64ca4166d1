import type { Size } from "../../ui/raster";
import { addLayer } from "./layers";
import { mapCodec, type TileMap } from "./map";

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
