import assert from "node:assert/strict";
import test from "node:test";
import { followLines } from "./lines";

test("a line is followed through an edit", () => {
  const cases: [after: string, lines: number[]][] = [
    ["new\na\nb\nc", [2, 3, 4]],
    ["a\nb + 1\nc", [1, 2, 3]],
    ["a\n\n    b\nc", [1, 3, 4]],
    ["a\nc", [1, 0, 2]],
    ["a\r\nb\r\nc", [1, 2, 3]],
    ["new\na\nb\nnew\nc changed", [2, 3, 4]],
  ];
  for (const [after, lines] of cases) {
    assert.deepEqual([1, 2, 3].map(followLines("a\nb\nc", after)), lines, after);
  }
});
