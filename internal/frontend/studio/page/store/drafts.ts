// Unsaved edits wait in localStorage, which unlike IndexedDB can be written in the last moment of a page.
//
// A draft's key ends in "draft/TAB/PATH". Its value is a line of JSON, and then the file with one character for
// each byte. A page holds a lock named after its TAB as long as it lives.

import { strFromU8, strToU8 } from "fflate";
import { storage } from "../../../web/page/storage";
import { listOfAll, parseJson, STORAGE_PREFIX } from "../ui/remembered";
import type { Version } from "./home";
import { keyOf } from "./keys";
import type { Draft, DraftStore } from "./saver";

interface Header {
  base: Version | null;
  sent: (Version | null)[];
  deleted: boolean;
}

/** Browsers give localStorage about 5 MB, so a larger draft is not worth encoding. */
const LARGEST_DRAFT = 4 << 20;
/** For so many milliseconds after a draft found no room, larger ones are not tried. */
const REFUSAL_TIME = 1000;
/** How long a page that was reloaded may take to let go of its lock, in milliseconds. */
const LOCK_TIMEOUT = 1500;

const lockOf = (tab: string) => `${STORAGE_PREFIX}tab/${tab}`;

function encode({ bytes, base, sent }: Draft): string {
  const header: Header = { base: base ?? null, sent: sent.map((version) => version ?? null), deleted: !bytes };
  return `${JSON.stringify(header)}\n${bytes ? strFromU8(bytes, true) : ""}`;
}

function isHeader(value: unknown): value is Header {
  const { base, sent, deleted } = Object(value);
  const isVersion = (version: unknown) => version === null || typeof version === "string";
  return isVersion(base) && listOfAll(isVersion)(sent) && typeof deleted === "boolean";
}

/** With a damaged header, the rest counts as a new file. So it overwrites nothing, and the user can still choose it. */
function decodeDraft(path: string, text: string): Draft {
  const end = text.indexOf("\n");
  const header = parseJson(text.slice(0, Math.max(0, end)));
  const { base, sent, deleted } = isHeader(header) ? header : { base: null, sent: [], deleted: false };
  const bytes = deleted ? undefined : new Uint8Array(strToU8(text.slice(end + 1), true));
  return { path, bytes, base: base ?? undefined, sent: sent.map((version) => version ?? undefined) };
}

function keysOfDrafts(project: string): { key: string; tab: string; path: string }[] {
  const prefix = keyOf(project, "draft/");
  return storage.namesUnder(prefix).flatMap((key) => {
    const [, tab, path] = /^([^/]+)\/(.+)$/s.exec(key.slice(prefix.length)) ?? [];
    return path ? { key, tab, path } : [];
  });
}

/** The drafts of this page. */
export class Drafts implements DraftStore {
  private readonly tab = crypto.randomUUID();
  private readonly prefix: string;
  private refused = { size: 0, until: 0 };

  constructor(private readonly project: string) {
    this.prefix = `${keyOf(project, "draft/")}${this.tab}/`;
    // A browser that forbids storage forbids locks too, and then there are no drafts to guard.
    navigator.locks.request(lockOf(this.tab), () => new Promise(() => {})).catch(() => {});
  }

  put(draft: Draft): boolean {
    const size = draft.bytes?.length ?? 0;
    if (size >= LARGEST_DRAFT || (size >= this.refused.size && performance.now() < this.refused.until)) {
      return false;
    }
    const isKept = storage.set(this.prefix + draft.path, encode(draft));
    if (!isKept) {
      this.refused = { size, until: performance.now() + REFUSAL_TIME };
    }
    return isKept;
  }

  remove(path: string): void {
    storage.remove(this.prefix + path);
  }

  /** Hands over the drafts that closed pages left of this project. Those of a page that is still open stay its own. */
  async adopt(take: (draft: Draft) => void): Promise<void> {
    const tabs = new Set(keysOfDrafts(this.project).map(({ tab }) => tab));
    const adoptFrom = async (closed: string) => {
      const signal = AbortSignal.timeout(LOCK_TIMEOUT);
      try {
        await navigator.locks.request(lockOf(closed), { signal }, () => {
          for (const { key, path } of keysOfDrafts(this.project).filter(({ tab }) => tab === closed)) {
            const draft = decodeDraft(path, storage.get(key) ?? "");
            storage.remove(key);
            take(draft);
          }
        });
      } catch (error) {
        if (error !== signal.reason) {
          throw error;
        }
      }
    };
    await Promise.all(Array.from(tabs, adoptFrom));
  }
}

/** Returns what all pages have left unsaved of a project, without taking it from them. */
export function draftsOf(project: string): Draft[] {
  return keysOfDrafts(project).map(({ key, path }) => decodeDraft(path, storage.get(key) ?? ""));
}
