// Runs a Saver for the open project: when it saves, when it tries again, and what happens as the page closes.

import { batch, signal } from "@preact/signals";
import { project } from "../project/project";
import { notify } from "../ui/overlays";
import { listOf } from "../ui/wording";
import { Drafts } from "./drafts";
import { type Home, sleep } from "./home";
import { type Changes, Saver, type SaveState } from "./saver";

// In milliseconds.
const DRAFT_DELAY = 30;
const SAVE_DELAY = 400;
const RETRY_DELAY = 1500;
const SETTLE_TIME = 200;

type HomeKind = "folder" | "browser";

/** It is "" until the project has its files. */
export const projectID = signal("");

class Session {
  readonly saver: Saver;
  readonly state;
  private readonly drafts: Drafts;
  private readonly keepDraftsSoon = soon(DRAFT_DELAY, () => this.saver.keepDrafts());
  private readonly saveSoon = soon(SAVE_DELAY, () => this.save());
  private readonly retrySoon = soon(RETRY_DELAY, () => this.save());

  constructor(
    readonly kind: HomeKind,
    readonly id: string,
    private readonly home: Home,
  ) {
    this.drafts = new Drafts(id);
    this.saver = new Saver(home, this.drafts, {
      receive,
      stateChanged: () => {
        this.state.value = this.saver.state();
      },
      settle: () => sleep(kind === "folder" ? SETTLE_TIME : 0),
    });
    this.state = signal<SaveState>(this.saver.state());
  }

  /** Fills the project, and tries until it can. `waiting` hears why it cannot yet. */
  async open(waiting: (why: string) => void): Promise<void> {
    await this.saver.sync();
    while (this.state.value.unreachable) {
      waiting(this.state.value.unreachable);
      await sleep(RETRY_DELAY);
      await this.saver.sync();
    }
    await this.recoverDrafts();
    await this.save();
    projectID.value = this.id;
    project.onChange(({ path, bytes, origin }) => {
      if (origin === "edit") {
        this.saver.edit(path, bytes);
        this.keepDraftsSoon();
        this.saveSoon();
      }
    });
    this.guardLeaving();
    // Another tab may have brought a new secret, and a hidden tab's timers are slow.
    addEventListener("storage", () => this.state.peek().unreachable && void this.save());
    void this.follow();
  }

  async save(): Promise<void> {
    await this.saver.sync();
    project.name.value = this.saver.name;
    const { unreachable, failures, unsaved, conflicts } = this.state.peek();
    if (unreachable || failures.length > 0 || unsaved.length > conflicts.length) {
      this.retrySoon();
    }
  }

  private async recoverDrafts(): Promise<void> {
    const recovered = new Set<string>();
    await this.drafts.adopt((draft) => recovered.add(this.saver.restore(draft)));
    if (recovered.size > 0) {
      notify(`Your unsaved changes to ${listOf([...recovered])} are back.`);
    }
  }

  private async follow(): Promise<void> {
    for (;;) {
      await this.home.changed().catch(() => {}); // the round that follows says what is wrong
      await this.save();
      if (this.state.peek().unreachable) {
        await sleep(RETRY_DELAY);
      }
    }
  }

  private guardLeaving(): void {
    addEventListener("beforeunload", (event) => {
      this.saver.keepDrafts();
      if (this.state.peek().atRisk.length > 0 || project.unwritten.peek() > 0) {
        event.preventDefault();
      }
    });
    addEventListener("pagehide", () => this.saver.keepDrafts());
    // Whoever turns to another program expects the files to be there.
    addEventListener("blur", () => this.state.peek().unsaved.length > 0 && void this.save());
    document.addEventListener("visibilitychange", () => {
      this.saver.keepDrafts();
      void this.save();
    });
  }
}

function receive(changes: Changes): void {
  batch(() => {
    for (const [path, bytes] of changes) {
      project.receive(path, bytes);
    }
  });
}

/** Returns a function that has `work` run after a delay. Further calls do not put it off, so steady typing is saved too. */
function soon(delay: number, work: () => unknown): () => void {
  let planned = false;
  return () => {
    if (planned) {
      return;
    }
    planned = true;
    setTimeout(() => {
      planned = false;
      work();
    }, delay);
  };
}

/** The open project's session. It is set before the shell appears. */
export let session: Session;

export function startSession(kind: HomeKind, id: string, home: Home): Session {
  session = new Session(kind, id, home);
  return session;
}
