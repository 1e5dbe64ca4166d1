import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type TextFile, textIn } from "./encoding";
import { clashOf, MOST_FILES, refuseSpelling } from "./limits";

/** A file's bytes, which nobody changes once the project has them. */
export type Bytes = Uint8Array<ArrayBuffer>;

interface Change {
  path: string;
  /** It is undefined for a file that has been removed. */
  bytes: Bytes | undefined;
  /** An edit is made in this page. The rest comes from the disk, the browser's storage or another tab. */
  origin: "edit" | "outside";
}

export function sameBytes(a: Bytes | undefined, b: Bytes | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && a.length === b.length && a.every((byte, i) => byte === b[i]));
}

/** Project holds the files that are being edited, by their paths with forward slashes. It knows nothing of where they are kept. */
class Project {
  readonly name = signal("");
  /** Counts the edits that a pane shows already, but has not written yet. */
  readonly unwritten = signal(0);
  #paths = signal<readonly string[]>([]);
  #files = new Map<string, Signal<Bytes | undefined>>();
  #listeners = new Set<(change: Change) => void>();
  #renameListeners = new Set<(from: string, to: string) => void>();

  /** The paths of the files, sorted. */
  get paths(): ReadonlySignal<readonly string[]> {
    return this.#paths;
  }

  /** A component or an effect that calls it runs again when the file changes. */
  read(path: string): Bytes | undefined {
    return this.#file(path).value;
  }

  /** Is like read, but subscribes to nothing. */
  peek(path: string): Bytes | undefined {
    return this.#file(path).peek();
  }

  /** Is like read, for a text file in any encoding. Its lines end in "\n". */
  text(path: string): string | undefined {
    const bytes = this.read(path);
    return bytes && textIn(bytes)?.text;
  }

  /** Is like read, for all text files of a kind. */
  texts(isWanted: (path: string) => boolean): [path: string, file: TextFile][] {
    return this.paths.value.filter(isWanted).flatMap((path) => {
      const file = textIn(this.read(path) as Bytes);
      return file ? [[path, file]] : [];
    });
  }

  /** Returns the path of the file that another names, however the accents in it are stored. */
  stored(path: string): string {
    return [path, path.normalize("NFC"), path.normalize("NFD")].find((spelling) => this.read(spelling)) ?? path;
  }

  write(path: string, content: Bytes | string): void {
    this.#change({ path, bytes: typeof content === "string" ? new TextEncoder().encode(content) : content, origin: "edit" });
  }

  remove(path: string): void {
    this.#change({ path, bytes: undefined, origin: "edit" });
  }

  /** Is a write and a removal, after which the panes show the file by its new path. */
  rename(from: string, to: string): void {
    const bytes = this.peek(from);
    if (bytes && from !== to) {
      batch(() => {
        this.write(to, bytes);
        for (const listener of this.#renameListeners) {
          listener(from, to);
        }
        this.remove(from);
      });
    }
  }

  /** Takes a change from outside the page. */
  receive(path: string, bytes: Bytes | undefined): void {
    this.#change({ path, bytes, origin: "outside" });
  }

  /** Calls listener at once after each change, and returns the function that ends that. */
  onChange(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Calls listener while the file has both paths. */
  onRename(listener: (from: string, to: string) => void): void {
    this.#renameListeners.add(listener);
  }

  /** Returns why a new file cannot have this path, or "". It is reactive, so an open dialog sees a file that appears meanwhile. */
  refusePath(path: string): string {
    const paths = this.#paths.value;
    const refusal = refuseSpelling(path);
    const taken = refusal ? "" : clashOf(path, paths);
    if (taken) {
      return `The project already has ${taken}.`;
    }
    return refusal || (paths.length < MOST_FILES ? "" : `A project can have ${MOST_FILES} files.`);
  }

  /** Is like write, but throws if the path is refused. */
  create(path: string, content: Bytes | string): void {
    const refusal = this.refusePath(path);
    if (refusal) {
      throw new Error(refusal);
    }
    this.write(path, content);
  }

  /** Returns a path for a new file: "level.tmx", or else "level2.tmx" and so on. */
  freePath(stem: string, extension: string): string {
    const paths = Array.from({ length: 99 }, (_, i) => `${stem}${i > 0 ? i + 1 : ""}${extension}`);
    return paths.find((path) => !this.refusePath(path)) ?? "";
  }

  #file(path: string): Signal<Bytes | undefined> {
    const file = this.#files.get(path) ?? signal<Bytes | undefined>(undefined);
    this.#files.set(path, file);
    return file;
  }

  #change(change: Change): void {
    const { path, bytes } = change;
    const file = this.#file(path);
    const before = file.peek();
    if (sameBytes(before, bytes)) {
      return;
    }
    batch(() => {
      file.value = bytes;
      if (!before || !bytes) {
        const others = this.#paths.peek().filter((other) => other !== path);
        this.#paths.value = bytes ? [...others, path].sort() : others;
      }
      for (const listener of this.#listeners) {
        listener(change);
      }
    });
  }
}

/** A page has one project. Opening another loads the page again. */
export const project = new Project();
