import assert from "node:assert/strict";
import { test } from "node:test";
import { ellipsePoints, floodPoints, linePoints, type Point, rectanglePoints } from "./raster";

function picture(points: Point[]): string {
  const rows: string[][] = [];
  for (const { x, y } of points) {
    rows[y] ??= [];
    rows[y][x] = "#";
  }
  return Array.from(rows, (row) => Array.from(row, (cell) => cell ?? ".").join("")).join(" ");
}

const corner = { x: 0, y: 0 };

test("shapes look as a pixel artist would draw them", () => {
  assert.equal(picture(linePoints({ x: 5, y: 2 }, corner)), "## ..## ....##");
  assert.equal(picture(linePoints(corner, corner)), "#");
  assert.equal(picture(rectanglePoints({ x: 3, y: 2 }, corner, false)), "#### #..# ####");
  assert.equal(picture(ellipsePoints(corner, { x: 2, y: 2 }, false)), ".# #.# .#");
  assert.equal(picture(ellipsePoints(corner, { x: 3, y: 3 }, true)), ".## #### #### .##");
  assert.equal(picture(ellipsePoints(corner, { x: 6, y: 6 }, false)), "..### .#...# #.....# #.....# #.....# .#...# ..###");
  assert.equal(picture(ellipsePoints(corner, { x: 4, y: 1 }, false)), "##### #####");
});

test("a flood stops at other values, at corners and at its bounds", () => {
  const rows = ["..#.", ".#..", "...."];
  assert.equal(picture(floodPoints(corner, { ...corner, width: 4, height: 2 }, (x, y) => rows[y][x])), "## #");
});
