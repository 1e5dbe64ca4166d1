import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { notify } from "../ui/overlays";
import { messageOf } from "../ui/wording";
import { type Bytes, project } from "./project";

/** Codec turns a file into an immutable value and back. Decode throws an Error that tells the user what is wrong. */
export interface Codec<T> {
  decode(bytes: Bytes, path: string): T;
  encode(value: T): Bytes;
}

const MOST_STEPS = 1000;
const MOST_HISTORY_BYTES = 64 << 20;

/** Tells the user that an edit was dropped, as it would have written over a newer version of its file. */
export function notifyOvertaken(path: string): void {
  notify(`Your last edit was not made, because ${path} changed meanwhile.`);
}

/** History undoes and redoes whole versions of one file. A change from outside is a step too, and undoing it says so. */
export class History {
  #path: string;
  #past = signal<readonly Bytes[]>([]);
  #future = signal<readonly Bytes[]>([]);
  #current: Bytes | undefined;
  #gesture: unknown;
  #fromOutside = new WeakSet<Bytes>();

  constructor(path: string) {
    this.#path = path;
    this.#current = project.peek(path);
    project.onRename((from, to) => {
      this.#path = from === this.#path ? to : this.#path;
    });
    project.onChange(({ path, bytes, origin }) => {
      if (path === this.#path && bytes !== this.#current) {
        if (bytes && origin === "outside") {
          this.#fromOutside.add(bytes);
        }
        this.#remember();
        this.#current = bytes;
        this.#gesture = undefined;
      }
    });
  }

  get path(): string {
    return this.#path;
  }

  get canUndo(): boolean {
    return this.#past.value.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.value.length > 0;
  }

  /** Writes the file. Writes in a row with the same gesture, such as an object for one stroke, are one step. */
  write(bytes: Bytes, gesture?: unknown): void {
    const before = this.#current;
    batch(() => {
      this.#put(bytes);
      if (this.#current !== before && (gesture === undefined || gesture !== this.#gesture)) {
        this.#remember(before);
        this.#gesture = gesture;
      }
    });
  }

  undo(): void {
    const undone = this.#current;
    this.#move(this.#past, this.#future);
    if (undone && undone !== this.#current && this.#fromOutside.has(undone)) {
      const action = { title: "Bring it back", run: () => project.write(this.#path, undone) };
      notify(`That undid a change to ${this.#path} from another program or tab.`, { action });
    }
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: { value: readonly Bytes[] }, to: { value: readonly Bytes[] }): void {
    const version = from.value.at(-1);
    if (version) {
      batch(() => {
        from.value = from.value.slice(0, -1);
        to.value = this.#current ? [...to.value, this.#current] : to.value;
        this.#gesture = undefined;
        this.#put(version);
      });
    }
  }

  #put(bytes: Bytes): void {
    this.#current = bytes;
    project.write(this.#path, bytes);
    this.#current = project.peek(this.#path); // the project keeps its own array if the bytes are the same
  }

  #remember(version = this.#current): void {
    let room = MOST_HISTORY_BYTES;
    const versions = [...this.#past.peek(), ...(version ? [version] : [])].slice(-MOST_STEPS);
    const dropped = versions.findLastIndex(({ length }) => {
      room -= length;
      return room < 0;
    });
    this.#past.value = versions.slice(dropped + 1);
    this.#future.value = [];
  }
}

/** Document is a file as an editor's value. It is decoded again only when something else has changed it. */
export class Document<T> {
  readonly history: History;
  #codec: Codec<T>;
  #written: { bytes: Bytes | undefined; value: T } | undefined;
  /** Counts the changes, as one may leave the bytes as they were. */
  #changes = signal(0);
  #decoded: ReadonlySignal<{ value?: T; error?: string }>;

  constructor(
    readonly path: string,
    codec: Codec<T>,
  ) {
    this.history = historyOf(path);
    this.#codec = codec;
    this.#decoded = computed(() => {
      void this.#changes.value;
      return this.#decode(project.read(path));
    });
  }

  /** It is undefined while there is an error. */
  get value(): T | undefined {
    return this.#decoded.value.value;
  }

  get error(): string | undefined {
    return this.#decoded.value.error;
  }

  /** Writes a new value to the file. For gesture, see History.write. */
  change(value: T, gesture?: unknown): void {
    batch(() => {
      this.history.write(this.#codec.encode(value), gesture);
      this.#written = { bytes: project.peek(this.path), value };
      this.#changes.value++;
    });
  }

  #decode(bytes: Bytes | undefined): { value?: T; error?: string } {
    if (!bytes) {
      return { error: `The project has no ${this.path}.` };
    }
    try {
      return { value: bytes === this.#written?.bytes ? this.#written.value : this.#codec.decode(bytes, this.path) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }
}

const histories: History[] = [];
const documents = new Map<Codec<unknown>, Map<string, Document<unknown>>>();

/** Returns a file's one history, which lasts as long as the page. */
export function historyOf(path: string): History {
  const known = histories.findLast((history) => history.path === path);
  return known ?? histories[histories.push(new History(path)) - 1];
}

/** Returns the same document each time for a path and a codec, so a component may call it as it renders. */
export function openDocument<T>(path: string, codec: Codec<T>): Document<T> {
  const byPath = documents.get(codec) ?? new Map<string, Document<unknown>>();
  documents.set(codec, byPath);
  if (byPath.get(path)?.history.path !== path) {
    byPath.set(path, new Document<unknown>(path, codec));
  }
  return byPath.get(path) as Document<T>;
}
