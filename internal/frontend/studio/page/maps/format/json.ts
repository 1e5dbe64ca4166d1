import { messageOf } from "../../ui/wording";
import { type ListName, MOST_DEPTH, type NewKind, type Part, type Values } from "./part";

/** A string, a number, a keyword or a list of whole numbers is kept as it was written. */
type Json = JsonObject | JsonArray | string;

/** `label` is a key and its colon, as written; `trail` is the white space before the comma that follows. */
type Entry = { lead: string; key: string; label: string; value: Json; trail: string };

/** What Tiled writes for each kind of part, even where it is the default. */
const defaults: Record<NewKind, Values> = {
  layer: { opacity: 1, type: "tilelayer", visible: true, x: 0, y: 0 },
  objectgroup: { draworder: "topdown", opacity: 1, type: "objectgroup", visible: true, x: 0, y: 0 },
  object: { height: 0, name: "", rotation: 0, visible: true, width: 0 },
  tileset: {},
};

function written(entries: readonly Entry[], tail: string): string {
  return entries.map(({ lead, label, value, trail }) => lead + label + value + trail).join(",") + tail;
}

class JsonArray {
  constructor(
    readonly entries: readonly Entry[],
    readonly tail: string,
  ) {}

  toString(): string {
    return `[${written(this.entries, this.tail)}]`;
  }
}

/** `lead` is the white space before each key, and `tail` that before the closing brace. */
type Layout = { lead: string; colon: string; tail: string };

export class JsonObject implements Part {
  private written?: string;

  constructor(
    private readonly entries: readonly Entry[],
    private readonly layout: Layout,
  ) {}

  /** The line break and the indentation before each key. */
  get lead(): string {
    return this.layout.lead;
  }

  private value(key: string): Json | undefined {
    return this.entries.findLast((entry) => entry.key === key)?.value;
  }

  /** A key's value as it is written. */
  raw(key: string): string | undefined {
    return this.value(key)?.toString();
  }

  get(key: string): string | undefined {
    const value = this.value(key);
    if (typeof value !== "string" || value === "null" || value.startsWith("[")) {
      return undefined;
    }
    return value.startsWith('"') ? JSON.parse(value) : value;
  }

  /** A new key goes where Tiled would put it, in the order of the alphabet. */
  withRaw(key: string, value: Json): JsonObject {
    const index = this.entries.findLastIndex((entry) => entry.key === key);
    if (index >= 0) {
      return new JsonObject(this.entries.with(index, { ...this.entries[index], value }), this.layout);
    }
    const next = this.entries.findIndex((entry) => entry.key > key);
    const entry = { lead: this.layout.lead, key, label: JSON.stringify(key) + this.layout.colon, value, trail: "" };
    return new JsonObject(this.entries.toSpliced(next < 0 ? this.entries.length : next, 0, entry), this.layout);
  }

  with(values: Values): JsonObject {
    return Object.entries(values).reduce<JsonObject>((object, [key, value]) => object.withRaw(key, JSON.stringify(value)), this);
  }

  child(name: string): JsonObject | undefined {
    const value = this.value(name);
    return value instanceof JsonObject ? value : undefined;
  }

  private array(name: ListName): JsonArray {
    const value = this.value(name);
    return value instanceof JsonArray ? value : new JsonArray([], "");
  }

  list(name: ListName): JsonObject[] {
    // Before version 1.2, Tiled wrote a tileset's tiles as an object with their ids as keys.
    const byId = name === "tiles" ? this.child(name)?.entries : undefined;
    return (byId ?? this.array(name).entries).flatMap(({ key, value }) =>
      value instanceof JsonObject ? (byId ? value.with({ id: key }) : value) : [],
    );
  }

  mapList(name: ListName, change: (part: Part, index: number) => Part | undefined): JsonObject {
    const old = this.array(name);
    if (old.entries.length === 0) {
      return this;
    }
    let index = 0;
    const entries = old.entries.flatMap((entry) => {
      const value = entry.value instanceof JsonObject ? (change(entry.value, index++) as JsonObject | undefined) : entry.value;
      return value === undefined ? [] : { ...entry, value };
    });
    if (entries.length > 0) {
      entries[0].lead = old.entries[0].lead;
    }
    return this.withRaw(name, new JsonArray(entries, entries.length > 0 ? old.tail : ""));
  }

  /** The white space before something that is some levels deeper than this object's keys. */
  private deeper(levels: number): string {
    const { lead, tail } = this.layout;
    return lead.includes("\n") ? lead + (lead.slice(tail.length) || " ").repeat(levels) : lead;
  }

  create(name: ListName, kind: NewKind, values: Values): JsonObject {
    const layout = this.list(name).at(-1)?.layout ?? { lead: this.deeper(2), colon: this.layout.colon, tail: this.deeper(1) };
    const object = new JsonObject([], layout).with({ ...defaults[kind], ...values });
    return kind === "objectgroup" ? object.withRaw("objects", "[]") : object;
  }

  insert(name: ListName, index: number, part: Part): JsonObject {
    const { entries, tail } = this.array(name);
    const entry = { lead: entries.at(-1)?.lead ?? this.deeper(1), key: "", label: "", value: part as JsonObject, trail: "" };
    return this.withRaw(name, new JsonArray(entries.toSpliced(index, 0, entry), entries.length > 0 ? tail : this.layout.lead));
  }

  toString(): string {
    this.written ??= `{${written(this.entries, this.layout.tail)}}`;
    return this.written;
  }
}

const space = /\s*/y;
const colon = /\s*:\s*/y;
const wordOrNumbers = /[\w.+-]+|\[\s*\d[\d\s,]*]/y;

/** Splits text that is known to be valid JSON. */
class Splitter {
  constructor(
    private readonly text: string,
    public at: number,
  ) {}

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0] ?? "";
    this.at += taken.length;
    return taken;
  }

  private string(): string {
    const start = this.at++;
    while (this.text[this.at] !== '"') {
      this.at += this.text[this.at] === "\\" ? 2 : 1;
    }
    return this.text.slice(start, ++this.at);
  }

  value(depth: number): Json {
    if (depth > MOST_DEPTH) {
      throw new Error(`Its JSON is more than ${MOST_DEPTH} levels deep.`);
    }
    return this.text[this.at] === '"' ? this.string() : this.take(wordOrNumbers) || this.container(depth);
  }

  private container(depth: number): JsonObject | JsonArray {
    const isObject = this.text[this.at++] === "{";
    const entries: Entry[] = [];
    const layout = { lead: "", colon: ":", tail: this.take(space) };
    while (!"]}".includes(this.text[this.at])) {
      layout.lead = layout.tail;
      const key = isObject ? this.string() : '""';
      layout.colon = isObject ? this.take(colon) : "";
      const entry = {
        lead: layout.lead,
        key: JSON.parse(key),
        label: isObject ? key + layout.colon : "",
        value: this.value(depth + 1),
        trail: "",
      };
      entries.push(entry);
      layout.tail = this.take(space);
      if (this.text[this.at] === ",") {
        this.at++;
        entry.trail = layout.tail;
        layout.tail = this.take(space);
      }
    }
    this.at++;
    return isObject ? new JsonObject(entries, layout) : new JsonArray(entries, layout.tail);
  }
}

/** Reads text that starts with a brace, after any white space. */
export function parseJson(text: string): { before: string; root: JsonObject; after: string } {
  const start = text.indexOf("{");
  try {
    JSON.parse(text.slice(start));
  } catch (error) {
    throw new Error(`Its JSON is damaged (${messageOf(error)}).`);
  }
  const splitter = new Splitter(text, start);
  const root = splitter.value(0) as JsonObject;
  return { before: text.slice(0, start), root, after: text.slice(splitter.at) };
}
