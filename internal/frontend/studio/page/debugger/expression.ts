/** Finds the name at a column of a line, with the fields and indexes that lead up to it, as in "rocks[i].x". */
export function expressionAt(line: string, column: number): { text: string; from: number } | null {
  // Comments and strings are blanked, except what an f-string has in braces.
  const code = line.replace(/(\bf)?"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])'|;.*/g, (text, formats) =>
    formats ? text.replace(/\{[^{}:]*|./g, (part) => (part.length > 1 ? ` ${part.slice(1)}` : " ")) : " ".repeat(text.length),
  );
  const end = column + (/^\w*/.exec(code.slice(column))?.[0].length ?? 0);
  const text = /(?<![\w.])(?:[A-Za-z_]\w*(?:\[[^[\]]*\])*\.)*[A-Za-z_]\w*$/.exec(code.slice(0, end))?.[0];
  return text ? { text, from: end - text.length } : null;
}
