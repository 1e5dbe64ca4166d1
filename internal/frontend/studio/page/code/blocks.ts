// The shape of a source, as far as single lines tell it: where blocks open and close, and how far a line is indented.

import { words } from "./words";

export const INDENT_WIDTH = 4;

/** A document's lines, numbered from 1. */
interface Lines {
  readonly lines: number;
  line(number: number): { readonly text: string };
}

type Role = "blank" | "opens" | "divides" | "closes" | "label" | "plain";

/** A line without its indentation and its comment. */
function codeOf(line: string): string {
  return (/^(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[^;])*/.exec(line)?.[0] ?? "").trim();
}

export function roleOf(line: string): Role {
  const code = codeOf(line);
  if (code === "") return "blank";
  if (/^\.?[\p{L}_][\p{L}\p{M}\d_]*:$/u.test(code)) return "label";
  if (/^end$/i.test(code)) return "closes";
  const word = /^[\p{L}\p{M}\d_]*/u.exec(code)?.[0] ?? "";
  if (!words.afterKeyword.test(code.slice(word.length))) return "plain";
  if (/^(else|case)$/i.test(word)) return "divides";
  const opens = /^(proc|func|macro|struct|test|if|when|while|loop|for|repeat|match)$/i.test(word);
  return opens || /^(data\s+[^\s:]+$|asset\s.*=\s*(data|tiles|base64)\b)/i.test(code) ? "opens" : "plain";
}

const continues = (line: string) => /[,{]$|^data\s.*=$/i.test(codeOf(line));

export const indentOf = (line: string) => (/^\s*/.exec(line)?.[0] ?? "").replaceAll("\t", " ".repeat(INDENT_WIDTH)).length;

function previousCode(doc: Lines, number: number): number {
  let previous = number - 1;
  while (previous > 0 && roleOf(doc.line(previous).text) === "blank") previous--;
  return previous;
}

/** The column for a line with some text that comes after the first `above` lines. It is where the formatter puts it. */
export function indentation(doc: Lines, above: number, text: string): number {
  const previous = previousCode(doc, above + 1);
  if (previous === 0) return 0;
  const continued = (number: number) => number > 0 && continues(doc.line(number).text);
  let first = previous;
  while (continued(previousCode(doc, first))) first = previousCode(doc, first);
  const statement = doc.line(first).text;
  const base = indentOf(statement);
  if (continued(previous)) {
    if (/^\s*}/.test(text)) return base;
    return first === previous ? base + INDENT_WIDTH : indentOf(doc.line(previous).text);
  }
  const inside = ["opens", "divides", "label"].includes(roleOf(statement)) ? base + INDENT_WIDTH : base;
  return ["closes", "divides", "label"].includes(roleOf(text)) ? Math.max(inside - INDENT_WIDTH, 0) : inside;
}

/** The line of the `else`, `case` or `end` that follows the lines under a line, or 0. */
export function blockEnd(doc: Lines, number: number): number {
  if (!["opens", "divides"].includes(roleOf(doc.line(number).text))) return 0;
  const isMatch = /^\s*match\b/i.test(doc.line(number).text);
  for (let depth = 0, next = number + 1; next <= doc.lines; next++) {
    const role = roleOf(doc.line(next).text);
    if (depth === 0 && (role === "closes" || (role === "divides" && !isMatch))) return next;
    depth += role === "opens" ? 1 : role === "closes" ? -1 : 0;
  }
  return 0;
}

/** Whether a line opens a block that has neither lines nor an end yet. Indentation decides, since an outer block's `end` would fit too. */
export function needsEnd(doc: Lines, number: number): boolean {
  const opener = doc.line(number).text;
  if (roleOf(opener) !== "opens" || continues(opener)) return false;
  for (let next = number + 1; next <= doc.lines; next++) {
    const text = doc.line(next).text;
    const role = roleOf(text);
    if (role === "blank" || role === "label" || indentOf(text) > indentOf(opener)) continue;
    if (indentOf(text) === indentOf(opener) && role !== "plain" && role !== "opens") return false;
    return previousCode(doc, next) === number;
  }
  return previousCode(doc, doc.lines + 1) === number;
}
