// The home that `kocka studio DIR` serves.
//
// The secret moves from the link into localStorage, under the folder's id. So it survives a reload, and when the server
// is started again and its new link is opened in any tab, the old tabs of that folder, and of no other, go on with it.

import { storage, tabStorage } from "../../../web/page/storage";
import type { Bytes } from "../project/project";
import { STORAGE_PREFIX } from "../ui/remembered";
import { type Home, type Listing, type Skipped, type Stored, sleep, Unreachable, type Version } from "./home";
import { keyOf } from "./keys";

interface Answer {
  name: string;
  id: string;
  revision: string | number;
  files: { path: string; version: Version }[];
  skipped: Skipped[] | null;
}

/** In sessionStorage: the id of the folder that this tab shows. */
const FOLDER_KEY = `${STORAGE_PREFIX}folder`;
const secretKey = (id: string) => keyOf(id, "secret");
/** Milliseconds until a request is given up. The server holds a request for changes for 25 seconds. */
const REQUEST_TIMEOUT = 40_000;

const stopped = () =>
  `The server does not answer. Run kocka studio on this folder again, and open its link. If that is not at ${location.host}, add --listen ${location.host}.`;
const refused = "The server was started again, and has a new secret. Open the link that it printed, in this tab or in another.";

async function request(secret: string, path: string, init: RequestInit = {}): Promise<{ response: Response; bytes: Bytes }> {
  const headers = { ...init.headers, Authorization: `Bearer ${secret}` };
  let response: Response;
  let bytes: Bytes;
  try {
    response = await fetch(`api/files${path}`, { ...init, headers, cache: "no-store", signal: AbortSignal.timeout(REQUEST_TIMEOUT) });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new Unreachable(stopped());
  }
  if (response.status === 401) {
    throw new Unreachable(refused);
  }
  return { response, bytes };
}

function check(response: Response, bytes: Bytes): void {
  if (!response.ok) {
    throw new Error(new TextDecoder().decode(bytes).trim() || `The server answered with status ${response.status}.`);
  }
}

async function listing(secret: string, query = ""): Promise<Answer> {
  const { response, bytes } = await request(secret, query);
  check(response, bytes);
  return JSON.parse(new TextDecoder().decode(bytes));
}

function pathInLink(path: string): string {
  return `/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** Takes the secret out of the address bar, and returns it with its folder's id if the server accepts it. */
async function takeLink(): Promise<{ id: string; secret: string } | undefined> {
  const secret = location.hash.slice(1);
  if (!secret) {
    return undefined;
  }
  const answer = await listing(secret).catch((error: unknown) => {
    if (!(error instanceof Unreachable)) {
      throw error;
    }
  });
  if (!answer) {
    return undefined;
  }
  // With no room in the storage, only the address bar can carry the secret through a reload.
  if (tabStorage.set(FOLDER_KEY, answer.id) && storage.set(secretKey(answer.id), secret)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  return { id: answer.id, secret };
}

export class FolderHome implements Home {
  private revision: Answer["revision"] = "";

  private constructor(
    readonly id: string,
    private secret: string,
  ) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === secretKey(id) && newValue) {
        this.secret = newValue;
      }
    });
    // A link that is pasted into this tab differs only after the #, so the browser does not load the page again.
    addEventListener("hashchange", async () => {
      const link = await takeLink();
      if (link?.id === id) {
        this.secret = link.secret;
      } else if (link) {
        location.reload();
      }
    });
  }

  /** Returns the folder of the link, or else the one that this tab showed before, if any. */
  static async open(): Promise<FolderHome | undefined> {
    const link = await takeLink();
    if (link) {
      return new FolderHome(link.id, link.secret);
    }
    const id = tabStorage.get(FOLDER_KEY);
    return id ? new FolderHome(id, storage.get(secretKey(id)) ?? "") : undefined;
  }

  async list(): Promise<Listing> {
    const { name, revision, files, skipped } = await listing(this.secret);
    this.revision = revision;
    return { name, versions: new Map(files.map((file) => [file.path, file.version])), skipped: skipped ?? [] };
  }

  async read(path: string): Promise<Stored | undefined> {
    const { response, bytes } = await request(this.secret, pathInLink(path));
    if (response.status === 404) {
      return undefined;
    }
    check(response, bytes);
    return { bytes, version: (response.headers.get("ETag") ?? "").replaceAll('"', "") };
  }

  async swap(path: string, expected: Version | undefined, next: Stored | undefined): Promise<boolean> {
    const { response, bytes } = await request(this.secret, pathInLink(path), {
      method: next ? "PUT" : "DELETE",
      headers: expected ? { "If-Match": `"${expected}"` } : { "If-None-Match": "*" },
      body: next?.bytes,
    });
    if (response.status === 412) {
      return false;
    }
    check(response, bytes);
    return true;
  }

  async changed(): Promise<void> {
    // A browser has six connections to a server, which hidden tabs must not hold.
    if (document.hidden) {
      await sleep(1000);
    } else {
      await listing(this.secret, `?after=${encodeURIComponent(this.revision)}`);
    }
  }
}
