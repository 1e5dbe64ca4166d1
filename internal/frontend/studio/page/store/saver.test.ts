import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import type { Bytes } from "../project/project";
import { type Home, type Stored, Unreachable, type Version } from "./home";
import { type Choice, type Draft, Saver } from "./saver";

const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Bytes) => new TextDecoder().decode(bytes);
const versionOf = (text: string | undefined) => (text === undefined ? undefined : createHash("sha256").update(text).digest("hex"));

// Hashing at once, where the real one takes a thread, leaves the order of all events to the test.
crypto.subtle.digest = async (_, data) =>
  new Uint8Array(
    createHash("sha256")
      .update(data as Uint8Array)
      .digest(),
  ).buffer;
const idle = () => new Promise((resolve) => setImmediate(resolve));

type Disk = Map<string, string>;

/** A page on a fake home. `network` runs before and after each request, and may wait or throw. */
class Tab implements Home {
  readonly files = new Map<string, string>();
  readonly saver: Saver;
  network: (moment: "before" | "after", request: string) => Promise<void> | void = () => {};
  settle = () => {};
  roomForDrafts = true;

  constructor(
    readonly disk: Disk,
    readonly drafts = new Map<string, Draft>(),
  ) {
    this.saver = new Saver(
      this,
      { put: (draft) => this.roomForDrafts && !!drafts.set(draft.path, draft), remove: (path) => drafts.delete(path) },
      {
        receive: (changes) => {
          for (const [path, bytes] of changes) {
            put(this.files, path, bytes && decode(bytes));
          }
        },
        stateChanged() {},
        settle: async () => this.settle(),
      },
    );
  }

  static async open(disk: Disk, left: Draft[] = []): Promise<Tab> {
    const tab = new Tab(disk);
    await tab.saver.sync();
    for (const draft of left) {
      tab.saver.restore(draft);
    }
    return tab;
  }

  /** Closes the page as a browser does, with a last moment to keep drafts. Requests under way get no answer. */
  close(): Draft[] {
    this.saver.keepDrafts();
    this.network = () => new Promise(() => {});
    return [...this.drafts.values()];
  }

  write(path: string, text: string | undefined): void {
    put(this.files, path, text);
    this.saver.edit(path, text === undefined ? undefined : encode(text));
  }

  conflicts = () => this.saver.state().conflicts;

  private async request<T>(name: string, work: () => T): Promise<T> {
    await this.network("before", name);
    const result = work();
    await this.network("after", name);
    return result;
  }

  list() {
    const versions = () => new Map(Array.from(this.disk, ([path, text]) => [path, versionOf(text) ?? ""]));
    return this.request("list", () => ({ name: "game", versions: versions(), skipped: [] }));
  }

  read(path: string) {
    return this.request(`read ${path}`, () => {
      const text = this.disk.get(path);
      return text === undefined ? undefined : { bytes: encode(text), version: versionOf(text) ?? "" };
    });
  }

  swap(path: string, expected: Version | undefined, next: Stored | undefined) {
    return this.request(`swap ${path}`, () => {
      if (versionOf(this.disk.get(path)) !== expected) {
        return false;
      }
      put(this.disk, path, next && decode(next.bytes));
      return true;
    });
  }

  async changed() {}
}

function put(files: Disk, path: string, text: string | undefined): void {
  if (text === undefined) {
    files.delete(path);
  } else {
    files.set(path, text);
  }
}

async function start(): Promise<[Disk, Tab]> {
  const disk = new Map([["a.kasm", "old"]]);
  return [disk, await Tab.open(disk)];
}

function failing(moment: string, request: string, error: Error): Tab["network"] {
  return (now, name) => {
    if (now === moment && name === request) {
      throw error;
    }
  };
}

const conflictCases: [mine: string | undefined, theirs: string | undefined, Choice, Record<string, string>][] = [
  ["mine", "theirs", "mine", { "a.kasm": "mine" }],
  ["mine", "theirs", "theirs", { "a.kasm": "theirs" }],
  ["mine", "theirs", "both", { "a.kasm": "theirs", "a-mine.kasm": "mine" }],
  ["mine", undefined, "mine", { "a.kasm": "mine" }],
  ["mine", undefined, "theirs", {}],
  [undefined, "theirs", "mine", {}],
  [undefined, "theirs", "theirs", { "a.kasm": "theirs" }],
];
for (const [mine, theirs, choice, want] of conflictCases) {
  test(`${mine ?? "my deletion"} against ${theirs ?? "their deletion"}, keeping ${choice}`, async () => {
    const [disk, tab] = await start();
    tab.write("a.kasm", mine);
    put(disk, "a.kasm", theirs);
    await tab.saver.sync();
    assert.deepEqual([tab.files.get("a.kasm"), disk.get("a.kasm")], [mine, theirs]);
    tab.saver.resolve(tab.conflicts()[0], choice);
    await tab.saver.sync();
    assert.deepEqual(Object.fromEntries(disk), want);
    assert.deepEqual(tab.files, disk);
    assert.equal(tab.drafts.size, 0);
  });
}

test("keeping mine does not overwrite a change that came after the one on show", async () => {
  const [disk, tab] = await start();
  tab.write("a.kasm", "mine");
  disk.set("a.kasm", "first");
  await tab.saver.sync();
  disk.set("a.kasm", "second");
  tab.saver.resolve(tab.conflicts()[0], "mine");
  await tab.saver.sync();
  assert.equal(disk.get("a.kasm"), "second");
  assert.equal(tab.conflicts()[0].theirs?.version, versionOf("second"));
});

test("a write whose answer was lost is no conflict, even after a reload", async () => {
  const [disk, tab] = await start();
  tab.network = failing("after", "swap a.kasm", new Unreachable("stopped"));
  tab.write("a.kasm", "first");
  await tab.saver.sync();
  assert.equal(tab.saver.state().unreachable, "stopped");
  tab.write("a.kasm", "second");
  const next = await Tab.open(disk, tab.close());
  await next.saver.sync();
  assert.equal(disk.get("a.kasm"), "second");
});

test("a new file that is deleted after a lost answer leaves the home too", async () => {
  const [disk, tab] = await start();
  tab.network = failing("after", "swap new", new Unreachable("stopped"));
  tab.write("new", "text");
  await tab.saver.sync();
  tab.network = () => {};
  tab.write("new", undefined);
  await tab.saver.sync();
  assert.deepEqual([[...disk.keys()], [...tab.files.keys()]], [["a.kasm"], ["a.kasm"]]);
});

test("the middle of another editor's save is not shown", async () => {
  for (const middle of ["", undefined]) {
    const [disk, tab] = await start();
    put(disk, "a.kasm", middle);
    tab.settle = () => disk.set("a.kasm", "new");
    await tab.saver.sync();
    assert.equal(tab.files.get("a.kasm"), "new");
  }
});

test("a conflict ends when the home goes back to what it had", async () => {
  const [disk, tab] = await start();
  tab.write("a.kasm", "mine");
  disk.delete("a.kasm");
  await tab.saver.sync();
  disk.set("a.kasm", "old");
  await tab.saver.sync();
  await tab.saver.sync();
  assert.equal(disk.get("a.kasm"), "mine");
});

test("on a full disk a renamed file keeps its old name, and other files can be deleted", async () => {
  const [disk, tab] = await start();
  disk.set("big", "rubbish");
  await tab.saver.sync();
  tab.network = failing("before", "swap b.kasm", new Error("full"));
  tab.write("a.kasm", undefined);
  tab.write("b.kasm", "old");
  tab.write("big", undefined);
  await tab.saver.sync();
  assert.deepEqual([...disk.keys()], ["a.kasm"]);
  assert.deepEqual(tab.saver.state().failures, [{ path: "b.kasm", why: "full" }]);
  tab.network = () => {};
  await tab.saver.sync();
  assert.deepEqual([...disk.keys()], ["b.kasm"]);
});

test("a rename that only changes case survives a disk that ignores case", async () => {
  const [disk, tab] = await start();
  const get = disk.get.bind(disk);
  disk.get = (path) => get([...disk.keys()].find((other) => other.toLowerCase() === path.toLowerCase()) ?? path);
  tab.write("A.kasm", "old");
  tab.write("a.kasm", undefined);
  await tab.saver.sync();
  assert.deepEqual([...disk], [["A.kasm", "old"]]);
  assert.deepEqual([...tab.files], [["A.kasm", "old"]]);
});

test("an edit that the home refuses ends when it is undone or discarded", async () => {
  const [, tab] = await start();
  tab.network = failing("before", "swap a.kasm", new Error("read-only"));
  for (const giveUp of [() => tab.write("a.kasm", "old"), () => tab.saver.discard("a.kasm")]) {
    tab.write("a.kasm", "mine");
    await tab.saver.sync();
    giveUp();
    await tab.saver.sync();
    assert.deepEqual([tab.files.get("a.kasm"), tab.saver.state().unsaved, tab.drafts.size], ["old", [], 0]);
  }
});

test("work is at risk only while neither the home nor the drafts have it", async () => {
  const [, tab] = await start();
  tab.network = failing("before", "swap a.kasm", new Error("full"));
  tab.roomForDrafts = false;
  tab.write("a.kasm", "mine");
  await tab.saver.sync();
  assert.deepEqual(tab.saver.state().atRisk, ["a.kasm"]);
  tab.roomForDrafts = true;
  await tab.saver.sync();
  assert.deepEqual([tab.saver.state().atRisk, tab.saver.state().unsaved], [[], ["a.kasm"]]);
});

test("the drafts that two closed tabs left of one file are both kept", async () => {
  const [disk, first] = await start();
  const second = await Tab.open(disk);
  first.write("a.kasm", "first");
  second.write("a.kasm", "second");
  const next = await Tab.open(disk, [...first.close(), ...second.close()]);
  await next.saver.sync();
  assert.deepEqual(Object.fromEntries(disk), { "a.kasm": "first", "a-recovered.kasm": "second" });
});

// Every edit adds a word of its own to a file. A word may only vanish when someone who could see it deletes its file,
// or chooses the other side of a conflict.
async function story(seed: number): Promise<number> {
  let state = seed;
  const random = (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const pick = <T>(list: T[]) => list[random(list.length)];
  const paths = ["a", "b", "c"];
  const owed = new Set<string>();
  let words = 0;
  let conflicts = 0;
  const longer = (text: string | undefined) => {
    owed.add(`w${++words}`);
    return `${text ?? ""} w${words}`;
  };
  const giveUp = (text: string | undefined) => {
    for (const word of text?.split(" ") ?? []) {
      owed.delete(word);
    }
  };

  const disk: Disk = new Map([["a", longer("")]]);
  const pending: (() => void)[] = [];
  let calm = false;
  const open = async (left: Draft[]) => {
    const tab = await Tab.open(disk, left);
    tab.network = async () => {
      if (calm) {
        return;
      }
      await new Promise<void>((resolve) => pending.push(resolve));
      if (random(12) === 0) {
        throw random(2) ? new Unreachable("stopped") : new Error("full");
      }
    };
    return tab;
  };
  const resolve = (tab: Tab, choice: Choice) => {
    for (const conflict of tab.conflicts()) {
      if (choice === "mine") {
        giveUp(conflict.theirs && decode(conflict.theirs.bytes));
      }
      if (choice === "theirs") {
        giveUp(tab.files.get(conflict.path));
      }
      tab.saver.resolve(conflict, choice);
      conflicts++;
    }
  };

  const tabs = [await open([]), await open([])];
  for (let step = 0; step < 150; step++) {
    const [which, path, other, action] = [random(2), pick(paths), pick(paths), random(40)];
    const tab = tabs[which];
    if (action < 6) {
      tab.write(path, longer(tab.files.get(path)));
    } else if (action === 6) {
      giveUp(tab.files.get(path));
      tab.write(path, undefined);
    } else if (action === 7 && !tab.files.has(other) && tab.files.has(path)) {
      tab.write(other, tab.files.get(path));
      tab.write(path, undefined);
    } else if (action === 8) {
      disk.set(path, longer(disk.get(path)));
    } else if (action === 9) {
      giveUp(disk.get(path));
      disk.delete(path);
    } else if (action === 10 && !disk.has(other)) {
      put(disk, other, disk.get(path));
      disk.delete(path);
    } else if (action === 11) {
      tabs[which] = await open(tab.close());
    } else if (action < 15) {
      resolve(tab, pick<Choice>(["mine", "theirs", "both", "both"]));
    } else if (action < 20) {
      void tab.saver.sync();
    } else {
      pending.splice(random(pending.length), 1)[0]?.();
    }
    await idle();
  }

  calm = true;
  for (const release of pending) {
    release();
  }
  for (let round = 0; round < 6; round++) {
    for (const tab of tabs) {
      await tab.saver.sync();
      resolve(tab, "both");
    }
  }
  const kept = new Set([...disk.values()].flatMap((text) => text.split(" ")));
  const lost = [...owed].filter((word) => !kept.has(word));
  assert.deepEqual(lost, [], `seed ${seed} lost edits`);
  for (const tab of tabs) {
    assert.deepEqual(tab.files, disk, `seed ${seed} left a tab unlike the disk`);
    assert.deepEqual([tab.saver.state().unsaved, tab.drafts.size], [[], 0], `seed ${seed} left something unsaved`);
  }
  return conflicts;
}

test("two tabs, another editor, reloads and failures lose no edit", async () => {
  let conflicts = 0;
  for (let seed = 1; seed <= 400; seed++) {
    conflicts += await story(seed);
  }
  assert.ok(conflicts > 400, `only ${conflicts} conflicts came up`);
});
