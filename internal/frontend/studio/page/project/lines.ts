import { diffArrays } from "diff";

/** Past this many changed lines, a file counts as rewritten, and lines keep their numbers. */
const MOST_CHANGES = 1000;

/** Returns where each line of a text lies after an edit, counted from 1, or 0 for a line that is gone. */
export function followLines(before: string, after: string): (line: number) => number {
  const [old, now] = [before, after].map((text) => text.split("\n").map((line) => line.trim()));
  const runs = diffArrays(old, now, { maxEditLength: MOST_CHANGES });
  return (line) => {
    let [from, to] = [1, 1];
    for (const [i, run] of (runs ?? []).entries()) {
      if (!run.added && line < from + run.count) {
        const rewritten = runs?.[i + 1]?.added ? runs[i + 1].count : 0;
        return !run.removed || line - from < rewritten ? to + line - from : 0;
      }
      from += run.added ? 0 : run.count;
      to += run.removed ? 0 : run.count;
    }
    return line <= now.length ? line : 0;
  };
}
