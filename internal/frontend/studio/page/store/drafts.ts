// Unsaved edits wait in localStorage, which unlike IndexedDB can be written in the last moment of a page.
//
// A draft's key is "kocka-studio/draft/1/PROJECT/TAB/PATH", where 1 is the version of this format. Its value is a line
// of JSON, and then the file with one character for each byte. A page holds a lock named after its TAB as long as it lives.

import { strFromU8, strToU8 } from "fflate";
import type { Version } from "./home";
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

const prefixOf = (project: string) => `kocka-studio/draft/1/${project}/`;
const lockOf = (tab: string) => `kocka-studio/tab/${tab}`;
const keysUnder = (prefix: string) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

function encode({ bytes, base, sent }: Draft): string {
  const header: Header = { base: base ?? null, sent: sent.map((version) => version ?? null), deleted: !bytes };
  return `${JSON.stringify(header)}\n${bytes ? strFromU8(bytes, true) : ""}`;
}

function decode(path: string, text: string): Draft {
  const end = text.indexOf("\n");
  const { base, sent, deleted }: Header = JSON.parse(text.slice(0, end));
  const bytes = deleted ? undefined : new Uint8Array(strToU8(text.slice(end + 1), true));
  return { path, bytes, base: base ?? undefined, sent: sent.map((version) => version ?? undefined) };
}

/** The drafts of this page. */
export class Drafts implements DraftStore {
  private readonly tab = crypto.randomUUID();
  private readonly prefix: string;
  private refused = { size: 0, until: 0 };

  constructor(private readonly project: string) {
    this.prefix = `${prefixOf(project)}${this.tab}/`;
    void navigator.locks.request(lockOf(this.tab), () => new Promise(() => {}));
  }

  put(draft: Draft): boolean {
    const size = draft.bytes?.length ?? 0;
    if (size >= LARGEST_DRAFT || (size >= this.refused.size && performance.now() < this.refused.until)) {
      return false;
    }
    try {
      localStorage.setItem(this.prefix + draft.path, encode(draft));
      return true;
    } catch {
      this.refused = { size, until: performance.now() + REFUSAL_TIME };
      return false;
    }
  }

  remove(path: string): void {
    localStorage.removeItem(this.prefix + path);
  }

  /** Hands over the drafts that closed pages left of this project. Those of a page that is still open stay its own. */
  async adopt(take: (draft: Draft) => void): Promise<void> {
    const prefix = prefixOf(this.project);
    const tabs = new Set(keysUnder(prefix).map((key) => key.slice(prefix.length, key.indexOf("/", prefix.length))));
    const adoptFrom = async (tab: string) => {
      const signal = AbortSignal.timeout(LOCK_TIMEOUT);
      const from = `${prefix}${tab}/`;
      try {
        await navigator.locks.request(lockOf(tab), { signal }, () => {
          for (const key of keysUnder(from)) {
            const draft = decode(key.slice(from.length), localStorage.getItem(key) ?? "");
            localStorage.removeItem(key);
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
  const prefix = prefixOf(project);
  return keysUnder(prefix).map((key) => decode(key.slice(key.indexOf("/", prefix.length) + 1), localStorage.getItem(key) ?? ""));
}

export function discardDrafts(project: string): void {
  for (const key of keysUnder(prefixOf(project))) {
    localStorage.removeItem(key);
  }
}
