import { signal } from "@preact/signals";
import { type History, historyOf, notifyOvertaken } from "../project/document";
import { type Bytes, project } from "../project/project";
import { notifyFailure } from "../ui/overlays";
import { findRename } from "./blocks";
import type { SoundFile } from "./model";
import { type Reading, soundTools } from "./service";
import { renameUses } from "./uses";

type Change = (file: SoundFile) => SoundFile;

/**
 * SoundDocument is like a Document, except that a worker reads and writes the file, with the assembler's own parser.
 * An edit shows at once and reaches the file a moment later. One that follows an undo waits for the undo.
 */
export class SoundDocument {
  /** It is undefined until the file has been read. */
  readonly reading = signal<Reading | undefined>(undefined);
  #history: History;
  /** The version of the file that the reading and its unwritten edits come from. */
  #base: Bytes | undefined;
  /** What each version in the history means, so that an undo needs no worker. */
  #versions = new WeakMap<Bytes, Reading>();
  #work = Promise.resolve();
  #unwritten = signal(0);
  /** Counts the waiting tasks that will replace the reading. */
  #behind = signal(0);
  #latest: { file: SoundFile; gesture: unknown } | undefined;

  constructor(history: History) {
    this.#history = history;
    project.onChange(({ path, bytes }) => path === history.path && bytes !== this.#base && this.#enqueue(this.#behind, () => this.#read()));
    this.#work = this.#read().catch(notifyFailure);
  }

  get path(): string {
    return this.#history.path;
  }

  get canUndo(): boolean {
    return this.#history.canUndo || this.#unwritten.value > 0 || this.#behind.value > 0;
  }

  get canRedo(): boolean {
    return this.#history.canRedo || this.#behind.value > 0;
  }

  undo(): void {
    this.#travel(() => this.#history.undo());
  }

  redo(): void {
    this.#travel(() => this.#history.redo());
  }

  /** For gesture, see History.write. */
  edit(change: Change, gesture?: unknown): void {
    if (this.#behind.peek() > 0) {
      this.#enqueue(this.#behind, () => this.#apply(change, gesture)());
    } else {
      this.#enqueue(this.#unwritten, this.#apply(change, gesture));
    }
    project.unwritten.value++;
    void this.#work.then(() => project.unwritten.value--);
  }

  #enqueue(count: { value: number }, task: () => Promise<void>): void {
    count.value++;
    this.#work = this.#work
      .then(task)
      .catch(notifyFailure)
      .finally(() => count.value--);
  }

  /** Shows a change, and returns the task that writes it. */
  #apply(change: Change, gesture: unknown): () => Promise<void> {
    const before = this.reading.peek()?.file;
    if (!before) {
      return async () => {};
    }
    const file = change(before);
    this.reading.value = { file, problems: [] };
    this.#latest = { file, gesture };
    return async () => {
      const overtaken = gesture !== undefined && gesture === this.#latest?.gesture && file !== this.#latest.file;
      if (!overtaken) {
        await this.#write(before, file, gesture);
      }
    };
  }

  /** Leaves alone a file that something else has changed in the meantime. */
  async #write(before: SoundFile, file: SoundFile, gesture: unknown): Promise<void> {
    try {
      const { bytes } = await soundTools.call("sound.write", file);
      if (this.#base === project.peek(this.path)) {
        this.#base = bytes;
        this.#history.write(bytes, gesture);
        this.#base = project.peek(this.path) as Bytes;
        this.#versions.set(this.#base, { file, problems: [] });
        this.#followRename(before, file);
      } else {
        notifyOvertaken(this.path);
      }
    } catch (error) {
      this.#base = undefined;
      await this.#read();
      throw error;
    }
  }

  async #read(): Promise<void> {
    const bytes = project.peek(this.path);
    if (bytes && bytes !== this.#base) {
      const reading = this.#versions.get(bytes) ?? (await soundTools.call("sound.read", { bytes }));
      this.#versions.set(bytes, reading);
      this.#base = bytes;
      this.reading.value = reading;
    }
  }

  #travel(move: () => void): void {
    this.#enqueue(this.#behind, () => {
      const before = this.reading.peek()?.file;
      move();
      this.#followRename(before, this.#versions.get(project.peek(this.path) as Bytes)?.file);
      return this.#read();
    });
  }

  /** The code follows a new name, also back when that is undone. It changes along with the file, so that no build comes between. */
  #followRename(before: SoundFile | undefined, after: SoundFile | undefined): void {
    const rename = before && after && findRename(before, after);
    if (rename) {
      renameUses(this.path, ...rename);
    }
  }
}

const documents = new Map<History, SoundDocument>();

export function openSounds(path: string): SoundDocument {
  const history = historyOf(path);
  const document = documents.get(history) ?? new SoundDocument(history);
  documents.set(history, document);
  return document;
}
