// Text files as people save them. An edit changes only the bytes of what was edited.

import { diff } from "@codemirror/merge";

type Encoding = "UTF-8" | "UTF-16LE" | "UTF-16BE" | "Latin-1";

export interface TextFile {
  /** The text for editing: no byte-order mark, and every line ends in "\n". */
  readonly text: string;
  /** The text with the file's own line ends. */
  readonly raw: string;
  readonly encoding: Encoding;
  readonly marked: boolean;
}

export interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** The largest file that is taken as text, in bytes. It is the assembler's limit for one source. */
export const LARGEST_TEXT = 16 << 20;

const known = new WeakMap<Uint8Array, TextFile | undefined>();

const mark = "\uFEFF";

/** Returns undefined for a file that is not text. Latin-1 stands for every one-byte encoding, since it keeps each byte. */
export function decode(bytes: Uint8Array): TextFile | undefined {
  const start = (bytes[0] ?? 0) * 256 + (bytes[1] ?? 0);
  let encoding: Encoding = start === 0xfffe ? "UTF-16LE" : start === 0xfeff ? "UTF-16BE" : "UTF-8";
  let whole: string;
  try {
    whole = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    encoding = "Latin-1";
    whole = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  }
  if (whole.includes("\0")) return undefined;
  const marked = whole.startsWith(mark);
  const raw = marked ? whole.slice(1) : whole;
  return { text: raw.replace(/\r\n?/g, "\n"), raw, encoding, marked };
}

/** Is like decode, but reads each version of a file only once, and none that is too large. */
export function textIn(bytes: Uint8Array): TextFile | undefined {
  if (!known.has(bytes)) {
    known.set(bytes, bytes.length > LARGEST_TEXT ? undefined : decode(bytes));
  }
  return known.get(bytes);
}

/** Is like encode, after which textIn gives the same file back. */
export function bytesOf(file: TextFile): Uint8Array<ArrayBuffer> {
  const bytes = encode(file);
  known.set(bytes, file);
  return bytes;
}

export function encode({ raw, encoding, marked }: TextFile): Uint8Array<ArrayBuffer> {
  const whole = marked ? mark + raw : raw;
  if (encoding === "UTF-8") return new TextEncoder().encode(whole);
  if (encoding === "Latin-1") return Uint8Array.from(whole, (letter) => letter.charCodeAt(0));
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let i = 0; i < whole.length; i++) units.setUint16(2 * i, whole.charCodeAt(i), encoding === "UTF-16LE");
  return new Uint8Array(units.buffer);
}

/** How a file's first line ends, which is how new lines end. */
export const lineEnd = (file: TextFile) => /\r\n?|\n/.exec(file.raw)?.[0] ?? "\n";

/** Applies edits of a file's text, which are in order. A letter that Latin-1 lacks makes the file UTF-8. */
export function edited(file: TextFile, edits: readonly Edit[]): TextFile {
  let [raw, inRaw, inText] = ["", 0, 0];
  const advance = (to: number) => {
    const from = inRaw;
    for (; inText < to; inText++) inRaw += file.raw.startsWith("\r\n", inRaw) ? 2 : 1;
    return file.raw.slice(from, inRaw);
  };
  // A lone CR and a lone LF that an edit brings together must stay two line ends.
  const append = (part: string) => {
    raw += raw.endsWith("\r") && part.startsWith("\n") ? `\n${part}` : part;
  };
  for (const { from, to, insert } of edits) {
    append(advance(from));
    append(insert.replaceAll("\n", lineEnd(file)));
    advance(to);
  }
  append(file.raw.slice(inRaw));
  const encoding = file.encoding === "Latin-1" && /[\u0100-\uffff]/.test(raw) ? "UTF-8" : file.encoding;
  return { ...file, raw, encoding, text: raw.replace(/\r\n?/g, "\n") };
}

/** Small edits that turn one text into another. */
export function editsBetween(before: string, after: string): Edit[] {
  return diff(before, after, { scanLimit: 5000 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
}
