/** The library's files have paths that start so, and cannot be edited. */
export const LIBRARY_FOLDER = "/library/";

export const MAIN_FILE = "main.kasm";

/** A place in a source. Lines and columns count from 1. */
export interface Place {
  path: string;
  line?: number;
  column?: number;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Returns the folder with its last slash, or "". */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** Returns the extension with its dot, in lower case, or "". */
export function extensionOf(path: string): string {
  return /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? "";
}

export function isSource(path: string): boolean {
  return extensionOf(path) === ".kasm";
}

/** An accent may be stored with its letter or after it. */
export function samePath(a: string | undefined, b: string): boolean {
  return a?.normalize() === b.normalize();
}

/** Gives a name that was typed the first of some extensions, unless it has one of them or is empty. */
export function withExtension(name: string, ...extensions: string[]): string {
  return name === "" || extensions.includes(extensionOf(name)) ? name : name + extensions[0];
}

/** Returns the name without its folder and its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]+$/, "");
}

/** Returns the path of a file that the file at from names. It starts with ".." if it leaves the project. */
export function resolvePath(from: string, name: string): string {
  const parts: string[] = [];
  for (const part of (folderOf(from) + name).split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") {
      parts.pop();
    } else if (part !== "." && part !== "") {
      parts.push(part);
    }
  }
  return parts.join("/");
}

/** Returns the name by which the file at from refers to the one at to. */
export function relativePath(from: string, to: string): string {
  let shared = folderOf(from);
  let up = "";
  while (!to.startsWith(shared)) {
    shared = folderOf(shared.slice(0, -1));
    up += "../";
  }
  return up + to.slice(shared.length);
}
