// What a project may hold, wherever it is kept. The Go package limits has the same numbers.

export const MOST_FILES = 2000;
export const MOST_FILE_MIB = 16;
export const MOST_PROJECT_MIB = 128;
const MOST_PATH_PARTS = 16;
const MOST_NAME_BYTES = 255;

/** Reports whether a file or a folder belongs to another tool, such as git. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name.toLowerCase() === "node_modules";
}

/** Returns why no file can have this path, or "". The rules are those of the strictest system, as a project travels. */
export function refuseSpelling(path: string): string {
  const parts = path.split("/");
  if (parts.includes("")) {
    return "Give the file a name.";
  }
  if (parts.some((part) => /^[. ]|[. ]$/.test(part))) {
    return "A name cannot start or end with a dot or a space.";
  }
  if (/[\\:*?"<>|\p{Cc}\p{Cs}]/u.test(path)) {
    return 'A name cannot have any of \\ : * ? " < > |.';
  }
  if (parts.some(isHidden)) {
    return "The studio leaves node_modules alone.";
  }
  if (parts.some((part) => new TextEncoder().encode(part).length > MOST_NAME_BYTES)) {
    return "The name is too long.";
  }
  return parts.length > MOST_PATH_PARTS ? `Folders can be nested ${MOST_PATH_PARTS - 1} deep.` : "";
}

/** Returns a path as the disks see it that tell neither case apart, nor the ways to store an accent. */
function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/** Returns the file or the folder among others that some disk could not hold beside a new file, or "". */
export function clashOf(path: string, others: readonly string[]): string {
  const parts = path.split("/");
  const first = folded(parts[0]);
  for (const other of others) {
    const otherParts = folded(other).startsWith(first) ? other.split("/") : [];
    for (let i = 0; i < otherParts.length && folded(parts[i]) === folded(otherParts[i]); i++) {
      if (parts[i] !== otherParts[i] || i === parts.length - 1 || i === otherParts.length - 1) {
        return otherParts.slice(0, i + 1).join("/");
      }
    }
  }
  return "";
}
