import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "../project/project";
import { moveFiles } from "./move";

/** Each file's text for some names: of the picture from the top and from maps/, of the tileset, of the sounds and of the source. */
function texts(art: string, artInXml: string, artInJson: string, set: string, sounds: string): Record<string, string> {
  return {
    "main.kasm": `\uFEFFinclude "game.kasm"\r\nconst ART = "${art}" ; "art.png"\r\nasset a = image(indexed(ART), 8, 8,\r\n  "${art}")\r\nasset b = palette(ART)\r\nasset m = map("maps/a.tmx", "art.png")\r\n`,
    "part.kasm": `when 1\r  ASSET fx = Sound( "${sounds}" )\rend`,
    "maps/a.tmx": `<map><tileset source='${set}'/><imagelayer name="art.png"><image source="${artInXml}"/></imagelayer></map>`,
    "maps/b.tmj": `{"tilesets": [{"source": "${set}"}, {"image": "${artInJson}"}]}`,
    "notes.json": '{"image": "art.png"}',
  };
}

test("the names of files follow them, in sources and in Tiled's files", () => {
  const before = texts("art.png", "../art.png", "..\\/art.png", "set.tsx", "zvuky/čert.ksound");
  const others = {
    "art.png": "",
    "maps/set.tsx": '<tileset><image source="../art.png"/></tileset>',
    ["zvuky/čert.ksound".normalize("NFD")]: "",
  };
  for (const [path, text] of Object.entries({ ...before, ...others })) {
    project.write(path, text);
  }
  const moves = { "art.png": "a&b/c.png", "maps/set.tsx": "a&b/set.tsx", ["zvuky/čert.ksound".normalize("NFD")]: "fx.ksound" };
  moveFiles(new Map(Object.entries(moves)));
  const after = texts("a&b/c.png", "../a&amp;b/c.png", "../a&b/c.png", "../a&b/set.tsx", "fx.ksound");
  after["maps/a.tmx"] = after["maps/a.tmx"].replace("a&b", "a&amp;b");
  for (const [path, text] of Object.entries({ ...after, "a&b/set.tsx": '<tileset><image source="c.png"/></tileset>' })) {
    assert.equal(new TextDecoder("utf-8", { ignoreBOM: true }).decode(project.peek(path)), text);
  }
});
