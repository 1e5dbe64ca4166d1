import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "fast-png";
import type { Colour } from "./colour";
import { encodeSheet } from "./png";
import { generate } from "./sheet";

test("each index and each opacity stays in its place", () => {
  for (const opacities of [[255], [0, 255], [255, 255, 0], [255, 100, 255, 200, 255]]) {
    const palette = opacities.map((alpha, i): Colour => [i, 2 * i, 7, alpha]);
    const sheet = generate({ width: 3, height: 2 }, palette, (x, y) => (x + y) % palette.length);
    const png = decode(encodeSheet(sheet), { checkCrc: true });
    assert.deepEqual(png.data, sheet.pixels);
    assert.deepEqual(
      png.palette?.map(([red, green, blue, alpha = 255]) => [red, green, blue, alpha]),
      palette,
    );
  }
});
