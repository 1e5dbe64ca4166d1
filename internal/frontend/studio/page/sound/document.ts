import { signal } from "@preact/signals";
import { type History, historyOf } from "../project/document";
import { type Bytes, project } from "../project/project";
import { notifyFailure } from "../ui/overlays";
import { findRename } from "./blocks";
import type { SoundFile } from "./model";
import { type Reading, soundEngine } from "./service";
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
      if (!overtaken && (await this.#write(file, gesture))) {
        this.#followRename(before, file);
      }
    };
  }

  /** Leaves alone a file that something else has changed in the meantime. */
  async #write(file: SoundFile, gesture: unknown): Promise<boolean> {
    try {
      const { bytes } = await soundEngine.call("sound.write", file);
      if (this.#base !== project.peek(this.path)) {
        return false;
      }
      this.#base = bytes;
      this.#history.write(bytes, gesture);
      this.#base = project.peek(this.path);
      return true;
    } catch (error) {
      this.#base = undefined;
      await this.#read();
      throw error;
    }
  }

  async #read(): Promise<void> {
    const bytes = project.peek(this.path);
    if (bytes && bytes !== this.#base) {
      this.reading.value = await soundEngine.call("sound.read", { bytes });
      this.#base = bytes;
    }
  }

  #travel(move: () => void): void {
    this.#enqueue(this.#behind, async () => {
      const before = this.reading.peek()?.file;
      move();
      await this.#read();
      this.#followRename(before, this.reading.peek()?.file);
    });
  }

  /** The code follows a new name, and also follows it back when that is undone. */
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
