// Keeps the page's files and a home's files alike, and never overwrites a change that it has not seen.

import { type Bytes, sameBytes } from "../project/project";
import { messageOf } from "../ui/wording";
import { type Home, type Listing, type Skipped, type Stored, stored, Unreachable, type Version } from "./home";
import { collide, nameBeside } from "./names";

/** An edit that is not saved yet. Undefined bytes delete the file, and an undefined version is a file that is not there. */
export interface Draft {
  path: string;
  bytes: Bytes | undefined;
  /** What the home had when the edit was made. */
  base: Version | undefined;
  /** What we sent since then without getting an answer. If the home has one of these, it is our own. */
  sent: (Version | undefined)[];
}

/** Where drafts outlive the page. */
export interface DraftStore {
  /** Reports whether there was room. */
  put(draft: Draft): boolean;
  remove(path: string): void;
}

/** A file that changed both here and in the home. */
export interface Conflict {
  path: string;
  mine: Bytes | undefined;
  theirs: Stored | undefined;
  /** Where the home now has the file that it lost. */
  renamedTo: string | undefined;
}

export type Choice = "mine" | "theirs" | "both";

export interface SaveState {
  unsaved: string[];
  /** The unsaved files that closing the page would lose. */
  atRisk: string[];
  conflicts: Conflict[];
  /** Why the home cannot be used at all. */
  unreachable: string | undefined;
  /** The files that could not be written or read. */
  failures: Skipped[];
  skipped: Skipped[];
}

export type Changes = Map<string, Bytes | undefined>;

interface Page {
  /** Shows files that changed from outside. */
  receive(changes: Changes): void;
  stateChanged(): void;
  /** Waits as long as another program may take between the steps of saving a file. */
  settle(): Promise<void>;
}

interface Edit {
  bytes: Bytes | undefined;
  sent: Set<Version | undefined>;
  /** What a deleted file held, and the unsaved file that holds it now if it was renamed. */
  deleted?: Bytes;
  movedTo?: string;
}

const READS_AT_ONCE = 24;
const UNKNOWN_VERSION: Version = "unknown";

export class Saver {
  name = "";
  private readonly files = new Map<string, Bytes>();
  /** The version in the home that each of the page's files was made from. */
  private readonly bases = new Map<string, Version>();
  private readonly edits = new Map<string, Edit>();
  /** The edits that the draft store does not have as they are now. */
  private readonly unkept = new Set<string>();
  private readonly theirs = new Map<string, Stored | undefined>();
  private failures = new Map<string, string>();
  private unreachable: string | undefined;
  private skipped: Skipped[] = [];
  private running: Promise<void> = Promise.resolve();
  private waiting: Promise<void> | undefined;

  constructor(
    private readonly home: Home,
    private readonly drafts: DraftStore,
    private readonly page: Page,
  ) {}

  state(): SaveState {
    return {
      unsaved: [...this.edits.keys()],
      atRisk: [...this.unkept],
      conflicts: Array.from(this.theirs, ([path, theirs]) => ({
        path,
        theirs,
        mine: this.files.get(path),
        renamedTo: theirs ? undefined : this.twinOf(path),
      })),
      unreachable: this.unreachable,
      failures: Array.from(this.failures, ([path, why]) => ({ path, why })),
      skipped: this.skipped,
    };
  }

  /** Notes a change that the user made in the page. */
  edit(path: string, bytes: Bytes | undefined): void {
    const sent = this.edits.get(path)?.sent ?? new Set();
    this.edits.set(path, { bytes, sent, deleted: bytes ? undefined : this.files.get(path) });
    setOrDelete(this.files, path, bytes);
    this.unkept.add(path);
    this.page.stateChanged();
  }

  /** Takes over the draft of a page that is gone, and returns its path. A second draft of one file becomes a file beside it. */
  restore(draft: Draft): string {
    const clash = this.edits.get(draft.path)?.bytes;
    if (clash && (!draft.bytes || sameBytes(clash, draft.bytes))) {
      return draft.path;
    }
    const path = clash ? this.freeName(draft.path, "recovered") : draft.path;
    this.writeAndShow(path, draft.bytes);
    if (!clash) {
      setOrDelete(this.bases, path, draft.base);
      for (const version of draft.sent) {
        this.edits.get(path)?.sent.add(version);
      }
    }
    this.keepDrafts();
    return path;
  }

  /** Puts the latest edits into the draft store, at once. */
  keepDrafts(): void {
    for (const path of this.unkept) {
      this.keepDraft(path);
    }
    this.page.stateChanged();
  }

  /** Ends a conflict as the user saw it: if the home has changed again since, a new one follows. Returns the name of the copy, if any. */
  resolve({ path, theirs }: Conflict, choice: Choice): string | undefined {
    if (!this.theirs.delete(path)) {
      return undefined;
    }
    const mine = this.files.get(path);
    let copy: string | undefined;
    setOrDelete(this.bases, path, theirs?.version);
    if (choice === "mine") {
      this.edits.get(path)?.sent.clear();
      this.unkept.add(path);
    } else {
      if (choice === "both" && mine) {
        copy = this.freeName(path, "mine");
        this.writeAndShow(copy, mine);
      }
      this.forget(path);
      this.show(new Map([[path, theirs?.bytes]]));
    }
    this.keepDrafts();
    return copy;
  }

  /** Gives up an edit. The next round shows what the home has. */
  discard(path: string): void {
    this.forget(path);
    this.theirs.delete(path);
    this.bases.set(path, UNKNOWN_VERSION);
    this.page.stateChanged();
  }

  /** Saves the edits, and then follows the home. Rounds run one at a time, and put their errors into the state. */
  sync(): Promise<void> {
    this.waiting ??= this.running.then(() => {
      this.waiting = undefined;
      return this.round();
    });
    this.running = this.waiting;
    return this.waiting;
  }

  private keepDraft(path: string): void {
    const sent = [...(this.edits.get(path)?.sent ?? [])];
    if (this.drafts.put({ path, bytes: this.files.get(path), base: this.bases.get(path), sent })) {
      this.unkept.delete(path);
    } else {
      this.unkept.add(path);
    }
  }

  private async round(): Promise<void> {
    const failures = new Map<string, string>();
    const attempt: Attempt = (path, work) =>
      work.catch((error: unknown) => {
        if (error instanceof Unreachable) {
          throw error;
        }
        failures.set(path, messageOf(error));
      });
    try {
      for (const path of this.savingOrder()) {
        await attempt(path, this.push(path));
      }
      await this.pull(attempt);
      this.unreachable = undefined;
    } catch (error) {
      this.unreachable = messageOf(error);
    }
    this.failures = failures;
    this.keepDrafts();
  }

  /** Deletions come last, so that a renamed file is never nowhere; but one that stands in a new file's way comes first. */
  private savingOrder(): string[] {
    const written = [...this.edits.keys()].filter((path) => this.files.has(path));
    const first: string[] = [];
    const last: string[] = [];
    for (const [path, edit] of this.edits) {
      if (edit.bytes) {
        continue;
      }
      if (written.some((other) => collide(path, other))) {
        first.push(path);
      } else {
        edit.movedTo ??= written.find((other) => sameBytes(this.files.get(other), edit.deleted));
        last.push(path);
      }
    }
    return [...first, ...written, ...last];
  }

  private async push(path: string): Promise<void> {
    const edit = this.edits.get(path);
    if (!edit || this.theirs.has(path) || (edit.movedTo && this.edits.get(edit.movedTo)?.bytes)) {
      return;
    }
    const next = edit.bytes && (await stored(edit.bytes));
    const base = this.bases.get(path);
    if (!this.edits.has(path)) {
      return; // it was discarded meanwhile
    }
    if (next?.version !== base) {
      const sentBefore = edit.sent.has(next?.version);
      edit.sent.add(next?.version);
      this.keepDraft(path);
      if (await this.home.swap(path, base, next)) {
        return this.saved(path, edit, next?.version);
      }
      if (!sentBefore) {
        edit.sent.delete(next?.version);
      }
    } else if (edit.sent.size === 0) {
      return this.saved(path, edit, base);
    }
    this.arrive(new Map([[path, await this.readSettled(path)]]));
    // The home may have had an earlier write of our own, which this edit can now follow.
    if (this.bases.get(path) !== base) {
      await this.push(path);
    }
  }

  private saved(path: string, edit: Edit, version: Version | undefined): void {
    setOrDelete(this.bases, path, version);
    edit.sent.clear();
    if (this.edits.get(path) === edit) {
      this.forget(path);
    } else if (this.edits.has(path)) {
      this.keepDraft(path);
    }
  }

  private async pull(attempt: Attempt): Promise<void> {
    let listing = await this.home.list();
    if (this.missingFrom(listing).length > 0) {
      await this.page.settle(); // for the same reason as in readSettled
      listing = await this.home.list();
    }
    const { name, versions, skipped } = listing;
    this.name = name;
    this.skipped = skipped;
    const changed = [...versions.keys()].filter((path) => versions.get(path) !== this.knownVersion(path));
    const found = new Map<string, Stored | undefined>(this.missingFrom(listing).map((path) => [path, undefined]));
    for (let start = 0; start < changed.length; start += READS_AT_ONCE) {
      const read = async (path: string) => void found.set(path, await this.readSettled(path));
      await Promise.all(changed.slice(start, start + READS_AT_ONCE).map((path) => attempt(path, read(path))));
    }
    this.arrive(found);
  }

  /** Returns the files that the home was known to have, and has no more. */
  private missingFrom({ versions, skipped }: Listing): string[] {
    const isSkipped = (path: string) => skipped.some((other) => `${path}/`.startsWith(`${other.path}/`));
    const known = new Set([...this.bases.keys(), ...this.theirs.keys()]);
    return [...known].filter((path) => this.knownVersion(path) && !versions.has(path) && !isSkipped(path));
  }

  private knownVersion(path: string): Version | undefined {
    return this.theirs.has(path) ? this.theirs.get(path)?.version : this.bases.get(path);
  }

  /** Many editors save by emptying or removing a file first, so such a file gets a second look. */
  private async readSettled(path: string): Promise<Stored | undefined> {
    const file = await this.home.read(path);
    if (file?.bytes.length || !this.bases.has(path)) {
      return file;
    }
    await this.page.settle();
    return this.home.read(path);
  }

  /** Decides what becomes of files that were just read from the home. */
  private arrive(found: Map<string, Stored | undefined>): void {
    const changes: Changes = new Map();
    for (const [path, file] of found) {
      const edit = this.edits.get(path);
      this.theirs.delete(path);
      if (edit && sameBytes(edit.bytes, file?.bytes)) {
        this.saved(path, edit, file?.version);
      } else if (file?.version === this.bases.get(path)) {
        // It is as we knew it.
      } else if (!edit) {
        setOrDelete(this.bases, path, file?.version);
        changes.set(path, file?.bytes);
      } else if (edit.sent.has(file?.version)) {
        setOrDelete(this.bases, path, file?.version);
        edit.sent.clear();
        this.keepDraft(path);
      } else {
        this.theirs.set(path, file);
      }
    }
    this.show(changes);
  }

  private show(changes: Changes): void {
    for (const [path, bytes] of changes) {
      setOrDelete(this.files, path, bytes);
    }
    if (changes.size > 0) {
      this.page.receive(changes);
    }
  }

  private writeAndShow(path: string, bytes: Bytes | undefined): void {
    this.edit(path, bytes);
    this.page.receive(new Map([[path, bytes]]));
  }

  private forget(path: string): void {
    this.edits.delete(path);
    this.unkept.delete(path);
    this.drafts.remove(path);
  }

  private twinOf(path: string): string | undefined {
    return [...this.bases].find(([other, version]) => other !== path && version === this.bases.get(path))?.[0];
  }

  private freeName(path: string, word: string): string {
    return nameBeside(path, word, (name) => this.files.has(name) || this.edits.has(name));
  }
}

/** Waits for work on one file, whose failure does not stop the work on others. */
type Attempt = (path: string, work: Promise<void>) => Promise<void>;

function setOrDelete<T>(map: Map<string, T>, path: string, value: T | undefined): void {
  if (value === undefined) {
    map.delete(path);
  } else {
    map.set(path, value);
  }
}
