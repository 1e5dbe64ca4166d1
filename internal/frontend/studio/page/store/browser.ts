// The static site's home: projects in IndexedDB. The database's version is the version of this format.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { type Files, type Home, type Listing, type Stored, stored, Unreachable, type Version } from "./home";
import { forgetProject } from "./keys";

export interface SavedProject {
  id: string;
  name: string;
  /** When a file last changed, in milliseconds since 1970. */
  changed: number;
  /** Each file's path and version, so that a listing reads no files. */
  versions: [string, Version][];
}

/** A data URL, or "" for a game that does not build. */
interface Picture {
  address: string;
  /** It differs when the game's files do. */
  revision: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: SavedProject };
  files: { key: [project: string, path: string]; value: Stored };
  /** By the id of a project or a template. They can be made again. */
  pictures: { key: string; value: Picture };
}

type Transaction = IDBPTransaction<Schema, ["projects", "files"], "readwrite">;

const DATABASE = "kocka/studio";
/** Carries the id of a project that changed to the other tabs. */
const channel = new BroadcastChannel(DATABASE);
let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    connection = undefined;
  };
  connection ??= openDB<Schema>(DATABASE, 1, {
    upgrade(db) {
      db.createObjectStore("projects", { keyPath: "id" });
      db.createObjectStore("files");
      db.createObjectStore("pictures");
    },
    blocking() {
      void connection?.then((db) => db.close());
      forget();
    },
    terminated: forget,
  }).catch((error: DOMException) => {
    forget();
    if (error.name === "VersionError") {
      throw new Unreachable("A newer studio has used this browser's projects. Reload the page to get it.");
    }
    throw new Unreachable(`The browser does not let the studio use its storage: ${error.message}`);
  });
  return connection;
}

/** Changes a project as a whole or not at all, and returns when it is on the disk. */
async function change<T>(id: string, work: (transaction: Transaction) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(["projects", "files"], "readwrite", { durability: "strict" });
  try {
    const [result] = await Promise.all([work(transaction), transaction.done]);
    channel.postMessage(id);
    return result;
  } catch (error) {
    const full = [error, transaction.error].some((cause) => cause instanceof DOMException && cause.name === "QuotaExceededError");
    throw full ? new Error("The browser's storage is full. Delete a project or some files, or make room on the disk.") : error;
  }
}

/** Fills in what a damaged record lacks, so that it does not keep the other projects from showing. */
function repaired(project: SavedProject): SavedProject {
  const { name, changed, versions } = project;
  return {
    ...project,
    name: typeof name === "string" ? name : "Unnamed",
    changed: Number.isFinite(changed) ? changed : 0,
    versions: Array.isArray(versions) ? versions.filter(Array.isArray) : [],
  };
}

function existing(project: SavedProject | undefined): SavedProject {
  if (project) {
    return repaired(project);
  }
  throw new Unreachable("This project is not in this browser's storage. It may have been deleted in another tab.");
}

// An array is a greater key than any string.
const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** Returns the projects, the one that changed last first. */
export async function savedProjects(): Promise<SavedProject[]> {
  const projects = await (await database()).getAll("projects");
  return projects.map(repaired).sort((a, b) => b.changed - a.changed);
}

/** Calls a listener when another tab has changed a project. */
export function onProjectChange(listener: (id: string) => void): void {
  channel.addEventListener("message", (event: MessageEvent<string>) => listener(event.data));
}

export async function createProject(name: string, files: Files): Promise<string> {
  const id = crypto.randomUUID();
  const hashed = await Promise.all(Array.from(files, async ([path, bytes]) => ({ path, file: await stored(bytes) })));
  const versions = hashed.map(({ path, file }): [string, Version] => [path, file.version]);
  await change(id, (transaction) =>
    Promise.all([
      transaction.objectStore("projects").add({ id, name, changed: Date.now(), versions }),
      ...hashed.map(({ path, file }) => transaction.objectStore("files").add(file, [id, path])),
    ]),
  );
  return id;
}

export async function readProject(id: string): Promise<Files> {
  const { store } = (await database()).transaction("files");
  const [keys, files] = await Promise.all([store.getAllKeys(filesOf(id)), store.getAll(filesOf(id))]);
  return new Map(keys.map(([, path], i) => [path, files[i].bytes]));
}

export async function renameProject(id: string, name: string): Promise<void> {
  await change(id, async (transaction) => {
    const projects = transaction.objectStore("projects");
    await projects.put({ ...existing(await projects.get(id)), name });
  });
}

export async function keptPicture(id: string): Promise<Picture | undefined> {
  return (await database()).get("pictures", id);
}

export async function keepPicture(id: string, picture: Picture): Promise<void> {
  await (await database()).put("pictures", picture, id);
}

export async function deleteProject(id: string): Promise<void> {
  await change(id, (transaction) =>
    Promise.all([transaction.objectStore("projects").delete(id), transaction.objectStore("files").delete(filesOf(id))]),
  );
  forgetProject(id);
  await (await database()).delete("pictures", id);
}

export class BrowserHome implements Home {
  private stale = false;
  private wake = () => {};

  constructor(readonly id: string) {
    onProjectChange((changed) => {
      if (changed !== id) {
        return;
      }
      this.stale = true;
      this.wake();
    });
  }

  async list(): Promise<Listing> {
    this.stale = false;
    const { name, versions } = existing(await (await database()).get("projects", this.id));
    return { name, versions: new Map(versions), skipped: [] };
  }

  async read(path: string): Promise<Stored | undefined> {
    const transaction = (await database()).transaction(["projects", "files"]);
    // The files of a deleted project must stay in the page, from where they can be downloaded.
    existing(await transaction.objectStore("projects").get(this.id));
    return transaction.objectStore("files").get([this.id, path]);
  }

  swap(path: string, expected: Version | undefined, next: Stored | undefined): Promise<boolean> {
    return change(this.id, async (transaction) => {
      const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
      const project = existing(await projects.get(this.id));
      const versions = new Map(project.versions);
      if (versions.get(path) !== expected) {
        return false;
      }
      if (next) {
        versions.set(path, next.version);
      } else {
        versions.delete(path);
      }
      await Promise.all([
        next ? files.put(next, [this.id, path]) : files.delete([this.id, path]),
        projects.put({ ...project, changed: Date.now(), versions: [...versions] }),
      ]);
      return true;
    });
  }

  async changed(): Promise<void> {
    if (this.stale) {
      return;
    }
    await new Promise<void>((resolve) => {
      this.wake = resolve;
    });
  }
}
