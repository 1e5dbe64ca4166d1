import assert from "node:assert/strict";
import test from "node:test";
import { expressionAt } from "./expression";

test("the expression under the mouse is found", () => {
  const cases: [marked: string, expression?: string][] = [
    ["cu|be.x += 1", "cube"],
    ["cube.|x += 1", "cube.x"],
    ["f(rocks[i + 1].si|ze)", "rocks[i + 1].size"],
    ["rocks[|i].size", "i"],
    ["st [ball.|y], r1", "ball.y"],
    ['print(f"STARS {sco|re:3}")', "score"],
    ['print(f"STA|RS {score}")'],
    ["draw(';', |x) ; score", "x"],
    ["x = 1 ; sco|re"],
    ["f(čert.vý|ška)", "čert.výška"],
    ["x = 0x1|F"],
  ];
  for (const [marked, expression] of cases) {
    assert.equal(expressionAt(marked.replace("|", ""), marked.indexOf("|"))?.text, expression, marked);
  }
});
