// Numbers, lists, places and errors as the studio writes them.
import { baseName } from "../project/paths";

/** Writes a whole number with its thousands apart. */
export function grouped(count: number): string {
  return Math.round(count).toLocaleString("en");
}

/** Returns "1 file" or "2 files". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return share > 0 && share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

/** Names the first few files of a list in a sentence. */
export function listOf(paths: readonly string[]): string {
  const named = paths.length > 4 ? [...paths.slice(0, 3), counted(paths.length - 3, "other file")] : paths;
  return new Intl.ListFormat("en-GB").format(named);
}

/** Returns "main.kasm:12", without the folder. */
export function lineName({ path, line }: { path: string; line: number }): string {
  return `${baseName(path)}:${line}`;
}

/** The language server's client rejects with plain objects. */
export function messageOf(error: unknown): string {
  return String(error instanceof Object && "message" in error ? error.message : error);
}

/** Gives a message of Go's a full stop, and a capital unless it starts with a name. */
export function sentence(message: string): string {
  return message.replace(/^[a-z](?![\w-]*[.:/_])/, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");
}
