import assert from "node:assert/strict";
import { test } from "node:test";
import { zlibSync } from "fflate";
import { applyEdits } from "../project/edits";
import { project } from "../project/project";
import { sources } from "../project/source";
import type { Grid } from "./format/cells";
import { blankMap, withFloor } from "./model/blank";
import { copyOf, FLIP_X, flipped, gridOf, patterned } from "./model/grid";
import { addLayer, changeLayer, resized, swapLayers, withGrid, withValues } from "./model/layers";
import { mapCodec, refuseSize, type TileMap } from "./model/map";
import { addObject, changeObjects, classValues, inBox, objectsOf } from "./model/objects";
import { addToEnum, enumForClass, followLayers, usesIn } from "./model/source";
import { addTileset, consoleNumber, recounted, tileOf, tilesetsOf } from "./model/tilesets";

const bytesOf = (text: string) => new TextEncoder().encode(text);
const open = (text: string) => mapCodec.decode(bytesOf(text));
const textOf = (map: TileMap) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(mapCodec.encode(map));
const cellsOf = (map: TileMap, index = 0) => [...(map.layers[index].grid as Grid).cells];

const head = '<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8"';
const tmx = (inside: string, attributes = "") => `<?xml version="1.0"?>\n${head}${attributes}>\n${inside}\n</map>\n`;
const layer = (data: string) => ` <layer id="1" name="Ground" width="3" height="2">\n  ${data}\n </layer>`;
const csv = layer('<data encoding="csv">\n1,2,3,\n4,5,6\n</data>');
const packed = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64");
const plain = new Uint8Array(Uint32Array.of(1, 2, 3, 4, 5, 6).buffer);
const json = (data: object) => ({
  orientation: "orthogonal",
  width: 3,
  height: 2,
  tilewidth: 8,
  tileheight: 8,
  unknown: [null, -1.5e3, { 'a"]': [] }],
  layers: [{ id: 1, type: "tilelayer", name: "Ground", width: 3, height: 2, ...data }],
});

const samples: Record<string, string> = {
  csv: tmx(csv),
  "CRLF and a byte-order mark": `\uFEFF${tmx(csv).replaceAll("\n", "\r\n")}`,
  "one line": tmx(csv).replace(/\n */g, ""),
  "written by hand": tmx(layer("<data encoding = 'csv' ><!-- 7, 8 -->1, 2, 3, <!-- 9 -->\n\t4, 5, 6 </data >"), " odd='a&amp;\"b'"),
  "other markup": tmx(` <!-- <layer> -->\n <?tool x?>\n <new><![CDATA[ <a> ]]>text</new>\n${csv}`).replace("?>", "?>\n<!DOCTYPE map>"),
  "XML tiles": tmx(layer(`<data>${[1, 2, 3, 4, 5, 6].map((gid) => `\n   <tile gid="${gid}"/>`).join("")}\n  </data>`)),
  base64: tmx(layer(`<data encoding="base64">\n   ${packed(plain)}\n  </data>`)),
  zlib: tmx(layer(`<data encoding="base64" compression="zlib">\n   ${packed(zlibSync(plain))}\n  </data>`)),
  "compact JSON": JSON.stringify(json({ data: [1, 2, 3, 4, 5, 6] })),
  "indented JSON": `\uFEFF${JSON.stringify(json({ data: [1, 2, 3, 4, 5, 6] }), null, "\t").replaceAll("\n", "\r\n")}\r\n`,
  "zlib JSON": JSON.stringify(json({ encoding: "base64", compression: "zlib", data: packed(zlibSync(plain)) }), null, 2),
};

function painted(map: TileMap, index: number, cell: number): TileMap {
  const grid = copyOf(map.layers[0].grid as Grid);
  grid.cells[index] = cell;
  return withGrid(map, map.layers[0], grid);
}

const nothing = { mapPath: "a.tmx", tilesets: [], read: () => undefined };

for (const [name, text] of Object.entries(samples)) {
  test(`${name}: a painted cell changes one line, and nothing else changes`, () => {
    assert.equal(textOf(open(text)), text);
    const changed = textOf(painted(open(text), 4, FLIP_X + 77));
    assert.deepEqual(cellsOf(open(changed)), [1, 2, 3, 4, FLIP_X + 77, 6]);
    assert.equal(changed.split("\n").filter((line, i) => line !== text.split("\n")[i]).length, 1);
    assert.equal(textOf(painted(open(changed), 4, 5)), text);
  });

  test(`${name}: layers, objects and a new size can be read again`, () => {
    const odd = '<"Pô\'da" & \\>';
    let [map] = addLayer(open(text), "objects", "Things");
    [map] = addObject(map, map.layers[1], { class: "COIN", box: { x: 8, y: 0, width: 0, height: 0 } });
    [map] = addLayer(map, "tiles", odd, map.layers[0]);
    map = resized(swapLayers(map, map.layers[0], map.layers[1]), { width: 4, height: 3 }, { x: 2, y: 1 });
    const written = textOf(map);
    map = open(written);
    assert.deepEqual(
      map.layers.map(({ name }) => name),
      [odd, "Ground", "Things"],
    );
    assert.deepEqual(cellsOf(map, 0), Array(12).fill(0));
    assert.deepEqual(cellsOf(map, 1), [0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 4, 5]);
    const [object] = objectsOf(map.layers[2], nothing);
    assert.deepEqual([object.class, object.shape, object.box], ["COIN", "point", { x: 24, y: 8, width: 0, height: 0 }]);
    assert.equal(/[^\r]\n/.test(written), /[^\r]\n/.test(text), "it keeps its kind of line ending");
  });
}

test("a damaged file is refused with its cause", () => {
  const cases: [string, RegExp][] = [
    [" \n", /empty/],
    ["level", /neither XML nor JSON/],
    [tmx(csv).replace("</layer>", ""), /line \d+: <\/layer> is missing/],
    [tmx(csv).replace('id="1"', "id=1"), /line 3: the tag <layer> is not complete/],
    ['{"layers": [}', /JSON is damaged/],
    ['<tileset name="a"/>', /not a Tiled map/],
    [tmx(csv).replace("orthogonal", "isometric"), /isometric/],
    [tmx(csv).replace('width="3"', 'width="-3"'), /size of the map/],
    [tmx(csv.replace('width="3"', 'width="3000000000"')), /too large/],
    [tmx("<group>".repeat(5000)), /deep/],
    [`{"a":${"[".repeat(1000)}${"]".repeat(1000)}}`, /deep/],
    [tmx(" ".repeat(4 << 20)), /4 MiB/],
  ];
  for (const [text, cause] of cases) {
    assert.throws(() => open(text), cause);
  }
  assert.throws(() => mapCodec.decode(Uint8Array.of(0xff, 0xfe, 0x3c, 0)), /UTF-8/);
});

test("a layer that cannot be edited says why, and outlasts other changes", () => {
  const bomb = packed(zlibSync(new Uint8Array(8 << 20)));
  const cases: [data: string, cause: RegExp, attributes?: string][] = [
    ['<data encoding="base64" compression="zstd">AAAA</data>', /zstd/],
    ['<data encoding="base64" compression="gzip">AAAA</data>', /damaged|does not have/],
    [`<data encoding="base64" compression="zlib">${bomb}</data>`, /does not have 3 × 2/],
    ['<data encoding="csv">1,2,x</data>', /not a list of numbers/],
    ['<data encoding="csv">1,2</data>', /does not have 3 × 2/],
    ['<data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data>', /infinite/, ' infinite="1"'],
  ];
  for (const [data, cause, attributes] of cases) {
    const map = open(tmx(layer(data), attributes));
    assert.match(map.layers[0].problem ?? "", cause);
    assert.ok(textOf(addLayer(map, "objects", "Things")[0]).includes(layer(data)));
  }
});

test("a file with random damage is refused, or else is kept as it is and can be painted", () => {
  let seed = 1;
  const random = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pieces = [
    "",
    "",
    "<",
    ">",
    '"',
    ",",
    "0",
    "-",
    "e",
    ".",
    " ",
    "\n",
    "}",
    "]",
    "/",
    "<!--",
    "-->",
    "&#49;",
    "<a/>",
    "<![CDATA[",
    "\\",
  ];
  const texts = Object.values(samples);
  let painting = 0;
  for (let round = 0; round < 2000; round++) {
    const whole = texts[random(texts.length)];
    const at = random(whole.length);
    const text = whole.slice(0, at) + pieces[random(pieces.length)] + whole.slice(at + random(3));
    let map: TileMap;
    try {
      map = open(text);
    } catch (error) {
      assert.equal((error as Error).constructor, Error, text);
      continue;
    }
    assert.equal(textOf(map), text);
    if (map.layers[0]?.grid && !map.layers[0].problem) {
      const index = random(cellsOf(map).length);
      assert.deepEqual(cellsOf(open(textOf(painted(map, index, 99)))), cellsOf(map).with(index, 99), text);
      painting++;
    }
  }
  assert.ok(painting > 200);
});

function png(width: number, height: number): Uint8Array {
  const header = Buffer.from("\0PNG".padEnd(24, "\0"));
  header.writeUInt32BE(width, 16);
  header.writeUInt32BE(height, 20);
  return header;
}

test("tiles are cut and numbered as the assembler does", () => {
  const files: Record<string, Uint8Array> = {
    "art/a.png": png(52, 35),
    "art/a.tsx": bytesOf(
      '<tileset name="a" tilewidth="16" tileheight="16" margin="1" spacing="1" tilecount="3"><image source="a.png"/></tileset>',
    ),
    "b.png": png(16, 8),
  };
  const read = (path: string) => files[path];
  for (const path of ["maps/m.tmx", "maps/m.tmj"]) {
    const blank = blankMap(path, { width: 2, height: 2 }, { width: 8, height: 8 });
    const map = open(textOf(addTileset(addTileset(blank, path, "art/a.tsx", read), path, "b.png", read)));
    const sets = tilesetsOf(map, path, read);
    assert.deepEqual(tileOf(sets, FLIP_X + 5)?.source, { x: 18, y: 18, width: 16, height: 16 });
    assert.deepEqual([sets[1].firstGid, consoleNumber(sets[1], 1), tileOf(sets, 9)], [7, 25, undefined]);
    assert.equal(recounted(sets[0])?.get("tilecount"), "6");
    assert.equal(recounted(sets[1]), undefined);
    assert.match(tilesetsOf(map, path, () => undefined)[0].problem ?? "", /no art\/a.tsx/);
  }
});

test("an object's box follows its template, its tile, its rotation and its groups", () => {
  const files: Record<string, Uint8Array> = {
    "a.png": png(32, 16),
    "a.tsx": bytesOf(
      '<tileset tilewidth="16" tileheight="16" objectalignment="bottom"><image source="a.png"/><tile id="1" type="KEY"/></tileset>',
    ),
    "key.tx": bytesOf('<template><tileset firstgid="1" source="a.tsx"/><object gid="2" width="16" height="16"/></template>'),
  };
  const objects = `<object id="1" template="key.tx" x="8" y="16"/><object id="2" class="DOOR" x="10" width="4" height="6" rotation="90"/>
    <object x="5" y="5"><polygon points="0,0 -5,2 3,9"/></object>`;
  const map = open(tmx(`<tileset firstgid="5" source="a.tsx"/><group offsetx="100"><objectgroup>${objects}</objectgroup></group>`));
  const read = (path: string) => files[path];
  const readAll = (map: TileMap) => objectsOf(map.layers[0], { mapPath: "m.tmx", tilesets: tilesetsOf(map, "m.tmx", read), read });
  const [key, door] = readAll(map);
  assert.deepEqual(
    readAll(map).map((object) => [object.class, ...Object.values(object.box)]),
    [
      ["KEY", 100, 0, 16, 16],
      ["DOOR", 104, 0, 6, 4],
      ["", 100, 5, 8, 9],
    ],
  );
  const box = { x: 110, y: 3, width: 32, height: 8 };
  assert.deepEqual(readAll(changeObjects(map, map.layers[0], [key], (object) => inBox(object, box)))[0].box, box);
  assert.deepEqual(classValues(map, "GATE", door.part), { class: "GATE" });
});

test("a stamp flips as a whole, and repeats from its corner", () => {
  const stamp = gridOf({ width: 3, height: 1 }, (x) => x);
  assert.deepEqual([...flipped(stamp, FLIP_X).cells], [FLIP_X + 2, FLIP_X + 1, 0]);
  const row = gridOf({ width: 5, height: 1 }, () => 9);
  const points = [0, 1, 2, 3].map((x) => ({ x, y: 0 }));
  assert.deepEqual([...patterned(row, points, stamp, { x: 2, y: 0 }).cells], [1, 2, 9, 1, 9]);
});

test("the console's limits on a map's size", () => {
  const cell = { width: 16, height: 16 };
  assert.equal(refuseSize({ width: 511, height: 16 }, cell), "");
  assert.match(refuseSize({ width: 512, height: 16 }, cell), /32,768 of the console's tiles/);
  assert.match(refuseSize({ width: 2048, height: 1 }, cell), /32760 pixels/);
});

test("the code's names of layers follow a rename and a second layer, but not a deletion", () => {
  const text = `; asset old = map("../a.tmx", "Ground")\nasset a = map("../a.tmx") ; (a)\nasset b = map("../a.tmx", "Ground", f(1) | PAL1)\n`;
  project.write("src/b.kasm", text);
  const uses = usesIn(sources.value);
  assert.deepEqual(
    uses.map(({ place, mapPath, first }) => [place.line, mapPath, first]),
    [
      [2, "a.tmx", ""],
      [3, "a.tmx", "f(1) | PAL1"],
    ],
  );
  const map = open(tmx(csv));
  const after = (changed: TileMap) => {
    project.write("src/b.kasm", text);
    applyEdits(followLayers(uses, map, changed));
    return project.text("src/b.kasm");
  };
  assert.equal(after(withValues(map, map.layers[0], { name: 'A "b"' })), text.replace('"Ground", f', '"A \\"b\\"", f'));
  assert.equal(after(addLayer(map, "tiles", "Front")[0]), text.replace('tmx") ;', 'tmx", "Ground") ;'));
  assert.equal(after(changeLayer(map, [0], () => undefined)), text);
});

test("a new class joins the enum of those in use", () => {
  const text = "const A = max(1, B)\r\nenum C = 4, D, ; one\r\n     E          ; two\r\nenum F\r\n";
  project.write("a.kasm", text);
  const { constants } = sources.value;
  assert.deepEqual(
    constants.flatMap(({ names }) => names),
    ["A", "C", "D", "E", "F"],
  );
  assert.equal(enumForClass(constants, ["A"]), undefined);
  assert.equal(enumForClass(constants, ["C", "E", "F"]), constants[1]);
  applyEdits([addToEnum(constants[1], "G")]);
  assert.deepEqual(project.peek("a.kasm"), bytesOf(text.replace("E   ", "E, G")));
});

test("a new map's floor starts 160 pixels down a screen", () => {
  for (const [side, height, floor] of [
    [8, 23, "122"],
    [16, 12, "12"],
    [32, 6, "1"],
  ] as const) {
    const { grid } = withFloor(blankMap("level.tmx", { width: 1, height }, { width: side, height: side })).layers[0];
    assert.equal(grid?.cells.join(""), "0".repeat(160 / side) + floor);
  }
});
