import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, edited, editsBetween, encode } from "./encoding";

const bytes = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

// A file's bytes, its text, that text after an edit, and the bytes then.
const cases = [
  ["a\r\nb", "a\nb", "a\nx\nb", "a\r\nx\r\nb"],
  ["a\rb\r", "a\nb\n", "a\n\nb\n", "a\r\rb\r"],
  ["a\nb\r\nc\r\n", "a\nb\nc\n", "x\nb\ny\n", "x\nb\r\ny\r\n"],
  ["a\rb\n", "a\nb\n", "a\n\n", "a\r\n\n"],
  ["\xef\xbb\xbfa\n", "a\n", "é\n", "\xef\xbb\xbf\xc3\xa9\n"],
  ["\xff\xfea\0\r\0\n\0", "a\n", "a\nž", "\xff\xfea\0\r\0\n\0\x7e\x01"],
  ["\xfe\xff\0a", "a", "ab", "\xfe\xff\0a\0b"],
  ["a ; \x9e\xe9", "a ; \x9e\xe9", "b ; \x9e\xe9", "b ; \x9e\xe9"],
  ["\xe9", "é", "éž", "\xc3\xa9\xc5\xbe"],
] as const;

test("an edit changes nothing else of a file", () => {
  for (const [before, text, changed, after] of cases) {
    const file = decode(bytes(before));
    assert.ok(file);
    assert.equal(file.text, text);
    assert.deepEqual(encode(file), bytes(before));
    const next = edited(file, editsBetween(text, changed));
    assert.equal(next.text, changed);
    assert.deepEqual(encode(next), bytes(after));
  }
});

test("a file with a zero byte is not text", () => assert.equal(decode(bytes("\x89PNG\0")), undefined));
