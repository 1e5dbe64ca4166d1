import assert from "node:assert/strict";
import test from "node:test";
import { roundFrames, showing, timeOf, whole, zoomed } from "./stretch";

const hour = { first: 1000, last: 217_000 };

test("zooming keeps the frame under the mouse, and ends at the whole history", () => {
  const all = whole(hour);
  assert.ok(all.start === 1000 && all.start + all.span > hour.last && all.span < 1.6 * 216_000);
  let stretch = all;
  for (let turn = 0; turn < 30; turn++) {
    stretch = zoomed(stretch, 2, 50_000, hour);
    assert.ok(Math.abs((50_000 - stretch.start) / stretch.span - 49_000 / all.span) < 1e-6);
  }
  assert.equal(stretch.span, 10);
  assert.deepEqual(zoomed(stretch, 1e-9, 50_000, hour), all);
});

test("the page turns only when the frame has left it", () => {
  const page = { start: 2000, span: 100 };
  assert.equal(showing(page, 2099, hour), page);
  assert.deepEqual(showing(page, 2100, hour), { start: 2075, span: 100 });
  assert.deepEqual(showing(page, 1010, hour), { start: 1000, span: 100 });
});

test("the ruler has round numbers", () => {
  assert.deepEqual([0.2, 3, 11, 61, 300_000].map(roundFrames), [1, 5, 30, 120, 432_000]);
  assert.deepEqual([0, 150, 3900].map(timeOf), ["0 s", "2.5 s", "1:05"]);
});
