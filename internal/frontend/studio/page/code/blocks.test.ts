import assert from "node:assert/strict";
import { test } from "node:test";
import { Text } from "@codemirror/state";
import { blockEnd, indentation, indentOf, needsEnd } from "./blocks";

const formatted = `data rows: byte[] = {
    1, 2,
    3,
}
asset dot = tiles(8, 8)
    "01"
end
func f(a,
    b)
    match a ; end
    case 1
        end = ";"
        loop += 1
    else
        if b
            end_frame()
        end
    end
end
proc g
    nop
.again:
    jmp  .again
end`.split("\n");
const doc = Text.of(formatted);

test("each line is indented as the formatter would", () => {
  for (const [above, line] of formatted.entries()) assert.equal(indentation(doc, above, line), indentOf(line), line);
});

test("a block folds up to its end, and a branch up to the next", () => {
  const ends = formatted.map((_, i) => [i + 1, blockEnd(doc, i + 1)]).filter(([, end]) => end);
  assert.equal(ends.join(" "), "5,7 8,19 10,18 11,14 14,18 15,17 20,24");
});

test("only a new block needs an end", () => {
  for (let line = 1; line <= doc.lines; line++) assert.equal(needsEnd(doc, line), false, `line ${line}`);
  assert.ok(needsEnd(Text.of(["func f", "    if a", "end"]), 2));
  assert.ok(needsEnd(Text.of(["func f", "    if a", "    g()", "end"]), 2));
  assert.ok(needsEnd(Text.of(["func f", ""]), 1));
  assert.ok(!needsEnd(Text.of(["func f", "", "end"]), 1));
});
