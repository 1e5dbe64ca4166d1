import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, linesAfter } from "./edits";
import { project } from "./project";
import { sources } from "./source";

test("the operands of calls and macros are found", () => {
  project.write("a.kasm", "; f 1, art\nmacro f a, b\nf (A + 1), len(b)\ncall f(g(1, 2), ',')\nif f(x) and p.f(y)\nf(1,  ; one\n  2)");
  assert.deepEqual(
    sources.value.calls("f").map((operands) => operands.map(({ text }) => text).join("|")),
    ["(A + 1)|len(b)", "g(1, 2)|','", "x", "1|2"],
  );
});

test("constants are followed, except a routine's own, and not for ever", () => {
  project.write("a.kasm", "when X\n  const A = 0x1_0\nend\nconst B = A\nconst C = C\nfunc f\n  const D = 1\nend\nf B, C, D, B + 1");
  const [operands] = sources.value.calls("f");
  assert.deepEqual(
    operands.map((operand) => sources.value.numberOf(operand)),
    [16, undefined, undefined, undefined],
  );
});

test("lines are added in the file's own form, and names in UTF-8", () => {
  for (const [before, after, wanted] of [
    ["", 0, "\xC4\x8D\n"],
    ["", 1, "\xC4\x8D\n"],
    ["\xEF\xBB\xBFa\r\nb", 0, "\xEF\xBB\xBF\xC4\x8D\r\na\r\nb"],
    ["; \xE9\rb", 1, "; \xE9\r\xC4\x8D\rb"],
    ["a\nb", 2, "a\nb\n\xC4\x8D\n"],
    ["a\nb\n", 2, "a\nb\n\xC4\x8D\n"],
  ] as const) {
    project.write("a.kasm", new Uint8Array(Buffer.from(before, "latin1")));
    applyEdits([linesAfter("a.kasm", after, ["č"])]);
    assert.equal(Buffer.from(project.peek("a.kasm") ?? []).toString("latin1"), wanted);
  }
});
