// The manual's pages, which are the project's docs. Each is fetched when it is first needed.

import { marked, type Token } from "marked";

/** The pages for cartridge authors, by their files' names. Links lead to the others. */
export const contents: Record<string, string> = {
  tutorial: "Tutorial",
  studio: "The studio",
  reference: "Reference card",
  funcs: "Funcs",
  library: "Library",
  assembly: "Assembly",
  procs: "Procs",
  machine: "The machine",
  canvas: "Canvas",
  sound: "Sound",
  debugger: "Debugger",
  cartridges: "Example cartridges",
};

/** A heading with what follows it. */
export interface Part {
  page: string;
  anchor: string;
  title: string;
  depth: number;
  tokens: Token[];
  /** Its Markdown, without the heading. */
  text: string;
}

/** The anchors are GitHub's, which the docs' links are written for. */
export function parse(page: string, markdown: string): Part[] {
  const parts: Part[] = [];
  const taken = new Map<string, number>();
  for (const token of marked.lexer(markdown)) {
    const last = parts.at(-1);
    if (token.type === "heading") {
      const title: string = token.text.replace(/`|\]\(.*?\)|\[/g, "");
      const anchor = title
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-");
      const twins = taken.get(anchor) ?? 0;
      taken.set(anchor, twins + 1);
      parts.push({ page, anchor: twins ? `${anchor}-${twins}` : anchor, title, depth: token.depth, tokens: [token], text: "" });
    } else if (last) {
      last.tokens.push(token);
      last.text += token.raw;
    }
  }
  return parts;
}

const loaded = new Map<string, Part[]>();

export async function load(page: string): Promise<Part[]> {
  if (!loaded.has(page)) {
    const response = await fetch(`manual/${page}.md`).catch(() => undefined);
    if (!response?.ok) {
      throw new Error(response ? `The server answered with status ${response.status}.` : "The studio's server does not answer.");
    }
    loaded.set(page, parse(page, await response.text()));
  }
  return loaded.get(page) as Part[];
}

interface Hit {
  part: Part;
  /** The line that fits best, as plain text. */
  excerpt: string;
}

const MOST_HITS = 40;

/** Finds the parts that have all the words of a query: first by their titles, then those that define it, then the rest. */
export function search(parts: readonly Part[], query: string): Hit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const hasAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const defines = (line: string) =>
    line
      .toLowerCase()
      .replace(/^[|\-\s`*]+/, "")
      .startsWith(words[0] ?? "");
  return parts
    .filter((part) => hasAll(`${part.title} ${part.text}`))
    .map((part) => {
      const lines = part.text.split("\n").filter(Boolean);
      const fitting = lines.filter(hasAll);
      const definition = fitting.find((line) => /^[|-]/.test(line) && defines(line));
      const line = definition ?? fitting[0] ?? lines[0] ?? "";
      const excerpt = line
        .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
        .replace(/`|\*\*|^[|-] | \|$/g, "")
        .replaceAll(" | ", " – ");
      return { part, excerpt, rank: hasAll(part.title) ? 0 : definition ? 1 : fitting.length > 0 ? 2 : 3 };
    })
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_HITS);
}
