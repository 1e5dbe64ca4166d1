import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "../project/project";
import { type Colour, hexOf, parseHex, transparent } from "./colour";
import { differs, fitsIndexed, inBitmapOrder, inOrderOfAppearance, numberingOf, problemOf, renumbers } from "./numbering";
import { adopt, defaultPalette, moveEntry, removeEntry } from "./palette";
import { Cells, crop, flipAcross, flipDown, generate, overlay, rotate, type Sheet } from "./sheet";
import { allUses, findTiledUse, loadedAt, renumbering } from "./uses";

const red: Colour = [255, 0, 0, 255];
const green: Colour = [0, 255, 0, 255];
const blue: Colour = [0, 0, 255, 255];

function sheetOf(picture: string, palette: readonly Colour[] = defaultPalette): Sheet {
  const rows = picture.split(" ");
  return generate({ width: rows[0].length, height: rows.length }, palette, (x, y) => Number.parseInt(rows[y][x], 36));
}

const rowsOf = (sheet: Sheet) => sheet.pixels.join("").replace(new RegExp(`.{${sheet.width}}(?!$)`, "g"), "$& ");
const looks = (sheet: Sheet) => [...sheet.pixels].map((index) => sheet.palette[index]);
function useOf(value: string) {
  project.write("main.kasm", `asset a = ${value}`);
  return allUses.value[0];
}

test("pieces flip, turn, and leave what is under their clear pixels", () => {
  const piece = sheetOf("123 406");
  assert.equal(rowsOf(flipAcross(piece)), "321 604");
  assert.equal(rowsOf(flipDown(piece)), "406 123");
  assert.equal(rowsOf(rotate(piece)), "41 02 63");
  assert.equal(rowsOf(crop(piece, { x: 1, y: 1, width: 3, height: 2 }, 9)), "069 999");
  assert.equal(rowsOf(overlay(sheetOf("777 777"), piece, { x: -1, y: 0 }, (index) => index === 0)), "237 767");
});

test("a cell's tiles are consecutive", () => {
  const cells = new Cells({ width: 48, height: 32 }, { width: 24, height: 16 });
  assert.deepEqual([cells.count, cells.at({ x: 33, y: 25 }), cells.tileAt({ x: 33, y: 25 })], [4, 3, 22]);
});

test("hex is cut to the console's depth", () => {
  assert.deepEqual(
    ["#f80", " 123456", "#12345", "red"].map(parseHex).map((colour) => colour && hexOf(colour)),
    ["#ff8c00", "#103152", undefined, undefined],
  );
});

test("moving and removing entries keeps the picture", () => {
  const sheet = sheetOf("0132", [transparent, red, green, blue, red]);
  assert.equal(rowsOf(moveEntry(sheet, 1, 3)), "0321");
  assert.deepEqual(looks(moveEntry(sheet, 1, 3)), looks(sheet));
  assert.deepEqual(looks(removeEntry(sheet, 1, 4)), looks(sheet));
  assert.deepEqual(removeEntry(sheet, 1, 4).palette, [transparent, green, blue, red]);
});

test("a pasted piece takes the same colours, then new ones, then the nearest", () => {
  const rules = { room: 3, zeroIsClear: true };
  const { piece, approximated } = adopt(sheetOf("0", [blue, red]), rules, sheetOf("0123", [red, blue, red, [200, 0, 0, 255]]), rules);
  assert.deepEqual([rowsOf(piece), piece.palette, approximated], ["0211", [blue, red, blue], 1]);
});

test("asset lines are found as people write them", () => {
  const source = [
    "\uFEFFconst SIDE = 0x10 ; pixels",
    '; asset old = image("hero.png")',
    'ASSET hrdina = Image( indexed( "../hero.png" ), SIDE,  ; (wide)',
    '    24, "a;b.png")',
    'asset sky = bitmap("./sky.png", max(A, B) + 1)',
    'asset level = map("level.tmx")',
    'asset c = palette("../hero.png") ; "x"',
  ].join("\r\n");
  project.remove("main.kasm");
  project.write("art/all.kasm", source);
  const uses = allUses.value;
  assert.deepEqual(
    uses.map((use) => [
      use.place.line,
      use.name,
      use.kind,
      use.picture.path,
      use.picture.indexed,
      use.shared?.path,
      use.cell,
      use.firstColour,
    ]),
    [
      [3, "hrdina", "image", "hero.png", true, "art/a;b.png", { width: 16, height: 24 }, undefined],
      [5, "sky", "bitmap", "art/sky.png", false, undefined, undefined, undefined],
      [7, "c", "palette", "hero.png", false, undefined, undefined, undefined],
    ],
  );
  assert.deepEqual(
    uses.map((use) => (renumbering(use, "hero.png") ?? renumbering(use, "art/a;b.png"))?.text),
    ['"a;b.png"', undefined, '"../hero.png"'],
  );
  project.remove("art/all.kasm");
});

test("a Tiled file's picture is found, with the size of its tiles", () => {
  project.write("maps/a.tsx", '<tileset tilewidth="16" tileheight="24"><image source="../a.png"/></tileset>');
  project.write("b.tsj", '{"image": "b.png", "tileheight": 8, "tilewidth": 8}');
  assert.deepEqual(
    ["a.png", "b.png", "maps/a.png"].map((path) => findTiledUse(path)?.cell?.height),
    [24, 8, undefined],
  );
});

test("the place at which an asset is loaded is found", () => {
  project.write("main.kasm", "; load_tiles 1, art\nload_tiles 2, art2\nload_tiles A + len(b), art\ncall palette_load(HERO, c)");
  assert.deepEqual([loadedAt("load_tiles", "art"), loadedAt("palette_load", "c")], ["A + len(b)", "HERO"]);
});

test("each way of loading a picture numbers its colours as the assembler does", () => {
  const sheet = sheetOf("3120", [blue, red, transparent, green, red]);
  const key = sheetOf("123", [transparent, red, blue, green]);
  for (const [value, numbers] of [
    ['image("a.png")', [3, 2, 0, 1, 2]],
    ['image(indexed("a.png"))', [0, 1, 0, 3, 4]],
    ['image("a.png", "key.png")', [2, 1, 0, 3, 1]],
    ['bitmap("a.png", 124)', [124, 125, 0, 127, undefined]],
  ] as const) {
    assert.deepEqual(numberingOf(sheet, useOf(value), () => key).numbers, numbers, value);
  }
});

test("a palette can be put in the game's order", () => {
  const sheet = sheetOf("2013", [blue, red, green, red]);
  const sorted = inOrderOfAppearance(sheet);
  assert.deepEqual([fitsIndexed(sheet), fitsIndexed(sorted), rowsOf(sorted), sorted.palette.length], [false, true, "1233", 5]);
  assert.deepEqual(looks(sorted), looks(sheet));
  const renumbered = (picture: Sheet) =>
    differs(
      picture,
      numberingOf(picture, useOf('image("a.png")'), () => undefined),
    );
  assert.deepEqual([renumbered(sheet), renumbered(sorted)], [true, false]);
  assert.deepEqual(inBitmapOrder(sheetOf("102", [transparent, red, blue])), sheetOf("021", [red, blue, transparent]));
});

test("painting renumbers colours only if it changes the order in which they appear", () => {
  const before = sheetOf("0123");
  assert.deepEqual(
    ["1123", "0124", "3123", "0023"].map((after) => renumbers(before, sheetOf(after))),
    [false, false, true, true],
  );
});

test("what would fail the build is named", () => {
  const many = Array.from({ length: 17 }, (_, i): Colour => [8 * i, 0, 0, 255]);
  const blank = (width: number, height: number) => generate({ width, height }, [red], () => 0);
  const cases: [string, Sheet, RegExp | undefined][] = [
    ['palette("a.png")', sheetOf("123456789abcdef", many), undefined],
    ['palette("a.png")', sheetOf("123456789abcdefg", many), /has 16 colours/],
    ['palette(indexed("a.png"))', sheetOf("g", many), /uses colour 16/],
    ['palette(indexed("a.png"))', { ...sheetOf("1"), trueColour: true }, /not an indexed PNG/],
    ['bitmap("a.png", 112)', sheetOf("g", many), /uses colour 128/],
    ['image("a.png", "key.png")', blank(8, 8), /a colour that key.png lacks/],
    ['image("a.png", 16, 16)', blank(24, 16), /cells of 16×16/],
    ['image("a.png")', blank(512, 256), /takes 65536 bytes/],
    ['tileset("a.png")', blank(321, 181), undefined],
  ];
  for (const [value, sheet, expected] of cases) {
    const problem = problemOf(useOf(value), (path) => (path === "a.png" ? sheet : sheetOf("0", [blue])));
    assert.match(problem ?? "", expected ?? /^$/, value);
  }
});
