// Changes to a file's instruments, patterns, songs and effects as wholes.

import { type Block, type BlockOf, type Cell, type Kind, NO_LOOP, type Play, type Song, type SoundFile } from "./model";

const MOST_NAME_LENGTH = 40;

export const MOST_BLOCKS: Record<Kind, number> = { instruments: 32, patterns: 256, songs: 256, effects: 256 };

/** Returns "song" for "songs". */
export function singular(kind: Kind): string {
  return kind.slice(0, -1);
}

/** Songs and effects share their names. */
function takenNames(file: SoundFile, kind: Kind): string[] {
  return (kind === "songs" || kind === "effects" ? [...file.songs, ...file.effects] : file[kind]).map(({ name }) => name);
}

/** Returns the name if it is free, and else one that ends in another number. */
export function freeBlockName(file: SoundFile, kind: Kind, wanted: string): string {
  const taken = takenNames(file, kind);
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) {
    name = wanted.replace(/\d+$/, "").slice(0, MOST_NAME_LENGTH - 3) + count;
  }
  return name;
}

/** Returns why a new block cannot have a name, or "". */
export function refuseName(file: SoundFile, kind: Kind, name: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name) || name.length > MOST_NAME_LENGTH) {
    return `A name has up to ${MOST_NAME_LENGTH} letters from A to Z, digits and _, and does not start with a digit.`;
  }
  return takenNames(file, kind).includes(name) ? `The name ${name} is taken.` : "";
}

/** Adds a block, or a copy of one, which leaves the comments around the original where they are. */
export function addBlock<K extends Kind>(file: SoundFile, kind: K, block: BlockOf<K>): SoundFile {
  return { ...file, [kind]: [...file[kind], { ...block, rank: undefined, comments: undefined }] };
}

export function changeBlock<K extends Kind>(file: SoundFile, kind: K, name: string, change: (block: BlockOf<K>) => BlockOf<K>): SoundFile {
  return { ...file, [kind]: file[kind].map((block) => (block.name === name ? change(block) : block)) };
}

function changeEveryCell(file: SoundFile, change: (cell: Cell) => Cell): SoundFile {
  const patterns = file.patterns.map((pattern) => ({
    ...pattern,
    rows: pattern.rows.map((row) => ({ ...row, cells: row.cells.map(change) })),
  }));
  return { ...file, patterns };
}

/** Renames a block, also where the file uses it. */
export function renameBlock(file: SoundFile, kind: Kind, from: string, to: string): SoundFile {
  const renamed = changeBlock(file, kind, from, (block) => ({ ...block, name: to }));
  if (kind === "instruments") {
    return changeEveryCell(renamed, (cell) => (cell.instrument === from ? { ...cell, instrument: to } : cell));
  }
  const follow = (play: Play) => (kind === "patterns" && play.pattern === from ? { ...play, pattern: to } : play);
  return { ...renamed, songs: renamed.songs.map((song) => ({ ...song, order: song.order.map(follow) })) };
}

export function isPlayed(file: SoundFile, { name }: Block): boolean {
  return file.songs.some(({ order }) => order.some(({ pattern }) => pattern === name));
}

export function countNotes(file: SoundFile, instrument: string): number {
  return file.patterns.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells)).filter((cell) => cell.instrument === instrument).length;
}

/** Removes a block. An instrument takes its notes with it, and a song the patterns that only it plays. */
export function removeBlock(file: SoundFile, kind: Exclude<Kind, "patterns">, name: string): SoundFile {
  const rest = { ...file, [kind]: file[kind].filter((block) => block.name !== name) };
  if (kind === "instruments") {
    return changeEveryCell(rest, (cell) => (cell.instrument === name ? {} : cell));
  }
  return { ...rest, patterns: rest.patterns.filter((pattern) => isPlayed(rest, pattern) || !isPlayed(file, pattern)) };
}

/** Returns the song or effect that has another name in the second file, if that is the only difference in their names. */
export function findRename(before: SoundFile, after: SoundFile): [from: string, to: string] | undefined {
  const [old, now] = [takenNames(before, "songs"), takenNames(after, "songs")];
  const changed = old.flatMap((name, index) => (name === now[index] ? [] : [index]));
  return old.length === now.length && changed.length === 1 ? [old[changed[0]], now[changed[0]]] : undefined;
}

/** The loop goes on starting at the same entry. */
export function insertPlay(song: Song, position: number, pattern: string): Song {
  return { ...song, order: song.order.toSpliced(position, 0, { pattern }), loop: song.loop >= position ? song.loop + 1 : song.loop };
}

export function removePlay(song: Song, position: number): Song {
  const order = song.order.toSpliced(position, 1);
  const loop = song.loop === NO_LOOP ? NO_LOOP : Math.min(song.loop > position ? song.loop - 1 : song.loop, order.length - 1);
  return { ...song, order, loop };
}

export function swapPlays(song: Song, a: number, b: number): Song {
  return { ...song, order: song.order.with(a, song.order[b]).with(b, song.order[a]) };
}
