import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, search } from "./pages";

const parts = parse(
  "page",
  `# Title
Call \`jump\` often.
## 1. Count, \`then\` draw
| Name | Does |
|---|---|
| \`jump(height)\` | Leaves the [ground](x.md). |
## Jump
\`\`\`sh
# no heading
\`\`\`
## Jump
`,
);

test("anchors are GitHub's", () => {
  assert.equal(parts.map(({ anchor }) => anchor).join(" "), "title 1-count-then-draw jump jump-1");
});

test("a search finds titles, then definitions, then mentions", () => {
  const hits = search(parts, " JUMP");
  assert.equal(hits.map(({ part }) => part.anchor).join(" "), "jump jump-1 1-count-then-draw title");
  assert.equal(hits[2]?.excerpt, "jump(height) – Leaves the ground.");
  assert.deepEqual(search(parts, "jump absent"), []);
});
