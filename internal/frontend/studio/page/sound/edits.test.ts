import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "../project/project";
import { findRename, freeBlockName, insertPlay, removeBlock, removePlay, renameBlock } from "./blocks";
import { changeCells, copied, emptyRows, pasted, shifted, transposed } from "./cells";
import { HIGHEST_NOTE, LOWEST_NOTE, NO_LOOP, NOTE_OFF, type Pattern, type Song, type SoundFile } from "./model";
import { PRESETS, varied } from "./presets";
import { assetNames, findUses, renameUses } from "./uses";

const column = { top: 0, bottom: 3, left: 1, right: 1 };

/** Returns a pattern with these notes in voice 1. */
function patternOf(name: string, notes: number[]): Pattern {
  return changeCells({ name, rows: emptyRows(4) }, column, (_, row) => (notes[row] ? { note: notes[row], instrument: "lead" } : {}));
}

function notesOf({ rows }: Pattern): number[] {
  return rows.map(({ cells }) => cells[1].note ?? 0);
}

function songOf(name: string, patterns: string[], loop = NO_LOOP): Song {
  return { name, tempo: 120, beat: 4, loop, order: patterns.map((pattern) => ({ pattern })) };
}

test("rows move within their voice, and a paste stops at the edges", () => {
  const pattern = patternOf("a", [60, 62, NOTE_OFF, 65]);
  const second = { ...column, top: 1, bottom: 1 };
  assert.deepEqual(notesOf(shifted(pattern, second, 1)), [60, 0, 62, NOTE_OFF]);
  assert.deepEqual(notesOf(shifted(pattern, second, -1)), [60, NOTE_OFF, 65, 0]);
  assert.deepEqual(notesOf(pasted(pattern, { ...column, top: 2 }, copied(pattern, { ...column, right: 3 }))), [60, 62, 60, 62]);
  assert.deepEqual(notesOf(transposed(pattern, column, 12)), [72, 74, NOTE_OFF, 77]);
  assert.equal(transposed(pattern, column, HIGHEST_NOTE - 64), pattern);
});

test("the loop stays with its place in the order", () => {
  const song = songOf("s", ["a", "b", "c"], 1);
  const loops = [insertPlay(song, 1, "x"), insertPlay(song, 2, "x"), removePlay(song, 0), removePlay(removePlay(song, 2), 1)];
  assert.deepEqual(
    loops.map(({ loop }) => loop),
    [2, 1, 0, 0],
  );
  assert.equal(removePlay(insertPlay(songOf("s", ["a"]), 0, "x"), 0).loop, NO_LOOP);
});

test("names are followed through the file", () => {
  const lead = { name: "lead", wave: "saw", volume: 1, fade: 0, sustain: 0, vibrato: 0, slide: 0, pan: 0, transpose: 0 } as const;
  const file: SoundFile = {
    instruments: [lead],
    patterns: ["own", "shared", "spare"].map((name) => patternOf(name, [60])),
    songs: [songOf("one", ["own", "shared"]), songOf("two", ["shared"])],
    effects: [{ name: "two2", voice: 0, priority: 0, steps: [] }],
  };
  assert.equal(renameBlock(file, "instruments", "lead", "horn").patterns[0].rows[0].cells[1].instrument, "horn");
  assert.equal(renameBlock(file, "patterns", "shared", "chorus").songs[1].order[0].pattern, "chorus");
  assert.deepEqual(notesOf(removeBlock(file, "instruments", "lead").patterns[0]), [0, 0, 0, 0]);
  assert.deepEqual(removeBlock(file, "songs", "one").patterns, file.patterns.slice(1));
  assert.equal(freeBlockName(file, "songs", "two"), "two3");
  assert.deepEqual(findRename(file, renameBlock(file, "effects", "two2", "zap")), ["two2", "zap"]);
  assert.equal(findRename(file, removeBlock(file, "songs", "one")), undefined);
});

test("presets stay within the format however often they are varied", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const within = (value: number, least: number, most: number) => Number.isInteger(value) && value >= least && value <= most;
  for (let [title, steps] of Object.entries(PRESETS)) {
    assert.notDeepEqual(varied(steps, random), steps, title);
    for (let round = 0; round < 100; round++) {
      assert.ok(
        steps.every(
          ({ note, frames, volume }) => within(note, LOWEST_NOTE, HIGHEST_NOTE) && within(frames, 1, 255) && within(volume, 1, 255),
        ),
        title,
      );
      steps = varied(steps, random);
    }
  }
});

test("only the code's uses of that sound are found and renamed", () => {
  const code = (name: string) =>
    `\uFEFFasset fx = sound("../a.ksound")\r\nasset more = sound("a.ksound")\r\nsfx_play(fx.${name}) ; "\r\n; fx.${name}\r\n` +
    `f(more.hit, fx.hit2, myfx.hit, p.fx.hit, "fx.hit")\r\ng(';', '"', fx.${name}, "x")`;
  project.write("parts/x.kasm", code("hit"));
  assert.deepEqual(assetNames("a.ksound"), ["fx"]);
  assert.deepEqual(
    findUses("a.ksound", "hit").map(({ line }) => line),
    [3, 6],
  );
  renameUses("a.ksound", "hit", "bang");
  assert.deepEqual(project.peek("parts/x.kasm"), new TextEncoder().encode(code("bang")));
});
