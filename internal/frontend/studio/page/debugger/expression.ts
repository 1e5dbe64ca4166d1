const LETTER = String.raw`\p{L}\p{M}\d_`;
const NAME = String.raw`[\p{L}_][${LETTER}]*`;
const PATH = new RegExp(String.raw`(?<![${LETTER}.])(?:${NAME}(?:\[[^[\]]*\])*\.)*${NAME}$`, "u");

/** Finds the name at a column of a line, with the fields and indexes that lead up to it, as in "rocks[i].x". */
export function expressionAt(line: string, column: number): { text: string; from: number } | null {
  // Comments and strings are blanked, except what an f-string has in braces.
  const code = line.replace(/(\bf)?"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])'|;.*/g, (text, formats) =>
    formats ? text.replace(/\{[^{}:]*|./g, (part) => (part.length > 1 ? ` ${part.slice(1)}` : " ")) : " ".repeat(text.length),
  );
  const end = column + (/^[\p{L}\p{M}\d_]*/u.exec(code.slice(column))?.[0].length ?? 0);
  const text = PATH.exec(code.slice(0, end))?.[0];
  return text ? { text, from: end - text.length } : null;
}
