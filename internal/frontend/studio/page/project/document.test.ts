import assert from "node:assert/strict";
import { test } from "node:test";
import { type Codec, openDocument } from "./document";
import { relativePath, resolvePath } from "./paths";
import { project } from "./project";

const counter: Codec<number> = {
  decode(bytes) {
    if (bytes.length !== 1) {
      throw new Error("It is not one byte.");
    }
    return bytes[0];
  },
  encode: (value) => Uint8Array.of(value),
};

test("a gesture is one step, and so is a change from outside", () => {
  project.receive("a", Uint8Array.of(1));
  const document = openDocument("a", counter);
  const stroke = {};
  for (const value of [1, 2, 3, 3, 4]) {
    document.change(value, stroke);
  }
  project.receive("a", Uint8Array.of(9, 9));
  assert.equal(document.error, "It is not one byte.");
  const seen = [];
  while (document.history.canUndo) {
    document.history.undo();
    seen.push(document.value);
  }
  assert.deepEqual(seen, [4, 1]);
  document.history.redo();
  assert.equal(document.value, 4);
  document.change(5);
  assert.equal(document.history.canRedo, false);
});

test("a renamed file keeps its history", () => {
  project.receive("b", Uint8Array.of(1));
  openDocument("b", counter).change(2);
  project.rename("b", "c");
  openDocument("c", counter).history.undo();
  assert.deepEqual([project.peek("b"), openDocument("c", counter).value], [undefined, 1]);
});

test("a new path must suit every system", () => {
  project.receive("art/Hero.png", Uint8Array.of(1));
  project.receive("e\u0301.png", Uint8Array.of(1));
  const unsavable = ["ART/new.png", "\u00e9.png", "node_modules/a", "ž".repeat(128), `${"a/".repeat(16)}a`];
  for (const path of ["", "art/", "../x", ".git/config", "a:b", "art/hero.png", "ART", "art/Hero.png/x", ...unsavable]) {
    assert.notEqual(project.refusePath(path), "", path);
  }
  for (const path of ["art/hero 2.png", "art2", "__proto__", "Makefile", "#1 100%.txt"]) {
    assert.equal(project.refusePath(path), "", path);
  }
  assert.throws(() => project.create("art/Hero.png", ""), /already has/);
});

test("relative paths lead there and back", () => {
  for (const [from, to, name] of [
    ["a.tmx", "art/b.png", "art/b.png"],
    ["levels/one/a.tmx", "levels/b.png", "../b.png"],
    ["art2/a.tmx", "art/b.png", "../art/b.png"],
  ]) {
    assert.equal(relativePath(from, to), name);
    assert.equal(resolvePath(from, name), to);
  }
});
