// What the panes need to know of the project's sources. It cuts them into statements as the assembler's scanner does, but it
// answers at once, also while they have errors. It follows constants that stand for another operand, but it expands no macro.
import { computed } from "@preact/signals";
import { strFromU8, strToU8 } from "fflate";
import type { FileEdit } from "./edits";
import type { TextFile } from "./encoding";
import { isSource, type Place, resolvePath } from "./paths";
import { project } from "./project";

interface Token {
  text: string;
  from: number;
  to: number;
}

const TOKEN = /;[^\n]*|\n|"(?:[^"\\\n]|\\[^\n])*"?|'(?:[^'\\\n]|\\[^\n][^'\n]*)'|[\p{L}\p{M}\d_]+|\S/gu;

/** Constants that stand for each other may do so in a circle. */
const MOST_ALIASES = 32;

function scan(text: string, offset = 0): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: text, index }) => ({ text, from: offset + index, to: offset + index + text.length }));
}

export function isName(text: string): boolean {
  return /^[\p{L}_][\p{L}\p{M}\d_]*$/u.test(text);
}

/** Writes a string as a source needs it. */
export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** Returns undefined for what is no string, or has an escape that JSON lacks. */
export function unquoted(literal: string): string | undefined {
  try {
    return literal.startsWith('"') ? JSON.parse(literal) : undefined;
  } catch {
    return undefined;
  }
}

/** Phrase is some tokens in a row: a statement, or a part of one. */
export class Phrase {
  constructor(
    readonly path: string,
    readonly file: TextFile,
    readonly tokens: readonly Token[],
  ) {}

  get from(): number {
    return this.tokens[0]?.from ?? 0;
  }

  get to(): number {
    return this.tokens.at(-1)?.to ?? 0;
  }

  get text(): string {
    return this.file.text.slice(this.from, this.to);
  }

  get place(): Required<Pick<Place, "path" | "line">> {
    return { path: this.path, line: this.file.text.slice(0, this.from).split("\n").length };
  }

  /** What follows it on its last line. */
  get rest(): string {
    return this.file.text.slice(this.to).split("\n", 1)[0];
  }

  /** Returns a token as a keyword, which may be written in any case. */
  word(index: number): string {
    return this.tokens[index]?.text.toLowerCase() ?? "";
  }

  slice(start: number, end?: number): Phrase {
    return new Phrase(this.path, this.file, this.tokens.slice(start, end));
  }

  /** Splits it at the commas that are outside all brackets, up to a closing bracket that it has not opened. */
  list(): Phrase[] {
    const items: Token[][] = [[]];
    let depth = 0;
    for (const token of this.tokens) {
      depth += "([{".includes(token.text) ? 1 : ")]}".includes(token.text) ? -1 : 0;
      if (depth < 0) {
        break;
      }
      if (depth === 0 && token.text === ",") {
        items.push([]);
      } else {
        items[items.length - 1].push(token);
      }
    }
    return items.filter((tokens) => tokens.length > 0).map((tokens) => new Phrase(this.path, this.file, tokens));
  }

  replacedBy(insert: string): FileEdit {
    return { path: this.path, from: this.from, to: this.to, insert };
  }

  followedBy(insert: string): FileEdit {
    return { ...this.replacedBy(insert), from: this.to };
  }
}

/** A `const` or an `enum`. */
export interface Constants {
  statement: Phrase;
  names: string[];
}

/** An operand that names a file, as "f" or as indexed("f"). */
export interface FileName {
  path: string;
  indexed: boolean;
  operand: Phrase;
  /** The string itself, which a constant may hold. */
  literal: Phrase;
}

/** One `asset name = kind(operands)`. */
export interface Asset {
  statement: Phrase;
  name: string;
  kind: string;
  operands: Phrase[];
  /** The first is what it is made of. An image may have a second, for its colours. */
  files: FileName[];
}

export class Sources {
  readonly constants: Constants[] = [];
  readonly includes: FileName[];
  readonly assets: Asset[];
  #statements: Phrase[] = [];
  #comments: Phrase[] = [];
  #values = new Map<string, Phrase>();

  constructor(files: Iterable<readonly [path: string, file: TextFile]>) {
    for (const [path, file] of files) {
      this.#read(path, file);
    }
    this.includes = this.#statements.flatMap((line) => (line.word(0) === "include" && this.#fileOf(line.slice(1))) || []);
    this.assets = this.#statements.filter((line) => line.word(0) === "asset" && line.word(2) === "=").map((line) => this.#assetOf(line));
  }

  /** Returns the operand that a constant stands for, or else the same one. */
  follow(operand: Phrase, hops = 0): Phrase {
    const value = hops < MOST_ALIASES && this.#values.get(operand.text);
    return value ? this.follow(value, hops + 1) : operand;
  }

  stringOf(operand: Phrase): string | undefined {
    const { text, file } = this.follow(operand);
    // One odd byte in a comment makes a file count as Latin-1, but the assembler still takes its strings as UTF-8.
    return unquoted(file.encoding === "Latin-1" ? strFromU8(strToU8(text, true)) : text);
  }

  /** Returns undefined for a formula. */
  numberOf(operand: Phrase): number | undefined {
    const { text } = this.follow(operand);
    const number = /^\d/.test(text) ? Number(text.replaceAll("_", "")) : Number.NaN;
    return Number.isInteger(number) ? number : undefined;
  }

  /** Returns the operands of each call of a routine, or each use of a macro. */
  calls(name: string): Phrase[][] {
    return this.#statements.flatMap((line) => {
      const at = line.tokens.findIndex(({ text }) => text === name);
      if (at === 0 && (line.word(1) !== "(" || line.slice(1).list().length > 1)) {
        return [line.slice(1).list()];
      }
      return at >= 0 && line.word(at + 1) === "(" && !/^(func|proc|macro|\.)$/.test(line.word(at - 1)) ? [line.slice(at + 2).list()] : [];
    });
  }

  /** Returns the name in each `owner.name`. */
  members(owners: readonly string[], name: string, { inComments = false } = {}): Phrase[] {
    return [...this.#statements, ...(inComments ? this.#comments : [])].flatMap((line) =>
      line.tokens.flatMap(({ text }, i) => {
        const isMember = text === name && line.word(i - 1) === "." && owners.includes(line.tokens[i - 2]?.text) && line.word(i - 3) !== ".";
        return isMember ? line.slice(i, i + 1) : [];
      }),
    );
  }

  #read(path: string, file: TextFile): void {
    let tokens: Token[] = [];
    // An indented constant is a routine's own, unless it is under a `when`.
    let isOuter = true;
    for (const token of scan(`${file.text}\n`)) {
      if (token.text.startsWith(";")) {
        this.#comments.push(new Phrase(path, file, scan(token.text.replaceAll(";", " "), token.from)));
      } else if (token.text !== "\n") {
        tokens.push(token);
      } else if (tokens.length > 0 && !",{".includes(tokens[tokens.length - 1].text)) {
        const statement = new Phrase(path, file, tokens);
        if (!/[ \t]/.test(file.text.charAt(statement.from - 1))) {
          isOuter = /^(const|enum|when|else)$/.test(statement.word(0));
        }
        if (isOuter) {
          this.#noteConstants(statement);
        }
        this.#statements.push(statement);
        tokens = [];
      }
    }
  }

  #noteConstants(statement: Phrase): void {
    const items = statement.slice(1).list();
    const names = items.map(({ tokens }) => tokens[0].text).filter(isName);
    if (/^(const|enum)$/.test(statement.word(0)) && names.length > 0) {
      this.constants.push({ statement, names });
    }
    if (statement.word(0) === "const" && statement.word(2) === "=") {
      this.#values.set(names[0], statement.slice(3));
    }
  }

  #assetOf(statement: Phrase): Asset {
    const kind = statement.word(3);
    const operands = statement.word(4) === "(" ? statement.slice(5).list() : [];
    const first = operands[0] && this.#fileOf(operands[0]);
    const others = kind === "image" ? operands.slice(1).flatMap((operand) => this.#fileOf(operand) ?? []) : [];
    return { statement, name: statement.tokens[1].text, kind, operands, files: first ? [first, ...others] : [] };
  }

  /** The path is relative to the file that spells it. */
  #fileOf(operand: Phrase): FileName | undefined {
    const value = this.follow(operand);
    const indexed = value.word(0) === "indexed" && value.word(1) === "(";
    const literal = indexed ? this.follow(value.slice(2, -1)) : value;
    const name = this.stringOf(literal);
    return name === undefined ? undefined : { path: resolvePath(literal.path, name), indexed, operand, literal };
  }
}

export const sources = computed(() => new Sources(project.texts(isSource)));
