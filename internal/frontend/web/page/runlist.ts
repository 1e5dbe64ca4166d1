import type { Engine, RunEntry } from "./engine";
import { element, make, say } from "./view";

/** This is timeline.MaxRecordingSize, checked here so that a larger file is never read. */
const MAX_FILE_MIB = 128;
const STANDINGS = ["unassisted", "unproven", "assisted"];

/** What the player can choose in the list. The engine has selected the run by then. */
interface Choices {
  watch(entry: RunEntry): void;
  race(entry: RunEntry): void;
  close(): void;
}

export function nameOf({ category, result, standing }: RunEntry): string {
  return `${category} · ${result}${standing === "unassisted" ? "" : `, ${standing}`}`;
}

/** RunList is the dialog with the kept runs, and the run of a file. */
export class RunList {
  #engine: Engine;
  #choices: Choices;
  #whenEmpty: string;
  #dialog = element<HTMLDialogElement>("runs");
  #kept: RunEntry[] = [];
  #opened: RunEntry[] = [];
  #showsBest = false;
  /** The run that was last chosen, which gets the focus back. */
  #chosen: string | null = null;
  #makingGIF = false;

  constructor(engine: Engine, keeps: boolean, choices: Choices) {
    this.#engine = engine;
    this.#choices = choices;
    this.#whenEmpty = keeps ? "No runs yet. Finish one, and it is kept here." : "This page keeps no runs, but it can open a file.";
    const picker = element<HTMLInputElement>("run-file");
    picker.onchange = () => {
      const file = picker.files?.[0];
      picker.value = ""; // so that the same file can be chosen again
      if (file) {
        this.#report(`${file.name} does not open`, () => this.#openFile(file));
      }
    };
    element("open-run").onclick = () => picker.click();
    element("latest-runs").onclick = () => this.#turnTo(false);
    element("best-runs").onclick = () => this.#turnTo(true);
    element("close-runs").onclick = choices.close;
    this.#dialog.oncancel = (event) => event.target === this.#dialog && choices.close(); // the picker's event bubbles
  }

  get isOpen(): boolean {
    return this.#dialog.open;
  }

  open(): void {
    this.#tell("");
    this.#dialog.showModal();
    this.#layOut();
    this.read();
  }

  close(): void {
    this.#dialog.close();
  }

  read(): void {
    this.#report("There is no list", async () => {
      this.#kept = await this.#engine.listRuns();
      this.#layOut();
    });
  }

  /** Moves the focus by the arrow keys, and reports whether the key was one. */
  takeKey(code: string): boolean {
    const rows = [...this.#dialog.querySelectorAll("header, li, .buttons")].map((row) => [...row.querySelectorAll("button")]);
    const focused = document.activeElement as HTMLButtonElement;
    const row = rows.findIndex((buttons) => buttons.includes(focused));
    const column = rows[row]?.indexOf(focused) ?? 0;
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[code];
    if (move) {
      const buttons = rows[row + move[0]] ?? [];
      buttons[Math.min(column + move[1], buttons.length - 1)]?.focus();
    }
    return move !== undefined;
  }

  #turnTo(best: boolean): void {
    this.#showsBest = best;
    this.#layOut();
  }

  #layOut(): void {
    const rank = (entry: RunEntry) => STANDINGS.indexOf(entry.standing);
    const best = this.#kept.filter((entry) => entry.amongBest);
    best.sort((a, b) => a.category.localeCompare(b.category) || rank(a) - rank(b) || a.place - b.place);
    const entries = [...this.#opened, ...(this.#showsBest ? best : this.#kept)];
    const rows = entries.map((entry) => this.#row(entry));
    element("run-list").replaceChildren(...(rows.length > 0 ? rows : [make("p", this.#whenEmpty)]));
    element("latest-runs").ariaPressed = String(!this.#showsBest);
    element("best-runs").ariaPressed = String(this.#showsBest);
    const chosen = rows[entries.findIndex((entry) => entry.name === this.#chosen)] ?? rows[0];
    (chosen?.querySelector("button") ?? element("close-runs")).focus();
  }

  #row(entry: RunEntry): HTMLElement {
    const when = entry.when > 0 ? new Date(1000 * entry.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
    const isBest = entry.place === 1 && entry.standing === "unassisted";
    const notes = [isBest && "★ best", entry.standing !== "unassisted" && entry.standing, entry.name === "" ? "from a file" : when];
    const actions = {
      Watch: () => this.isOpen && this.#choices.watch(entry),
      Race: () => this.isOpen && this.#choices.race(entry),
      File: async () => this.#download(entry, "krun", await this.#engine.runFile()),
      GIF: () => this.#saveGIF(entry),
    };
    const buttons = Object.entries(actions).map(([label, act]) => {
      const button = make("button", label);
      button.onclick = () =>
        this.#report("That has failed", async () => {
          this.#chosen = entry.name;
          await this.#engine.selectRun(entry.name);
          await act();
        });
      return button;
    });
    const row = make("li", make("b", entry.category), make("code", entry.result), make("small", notes.filter(Boolean).join(" · ")));
    row.append(make("div", ...buttons));
    row.classList.toggle("best", isBest);
    return row;
  }

  async #openFile(file: File): Promise<void> {
    if (file.size > MAX_FILE_MIB * 2 ** 20) {
      throw new Error(`it is over the limit of ${MAX_FILE_MIB} MiB`);
    }
    this.#tell(`Checking ${file.name}…`);
    this.#opened = [await this.#engine.openRunFile(new Uint8Array(await file.arrayBuffer()))];
    this.#chosen = "";
    this.#layOut();
    this.#tell(`${file.name} replays to its result.`);
  }

  async #saveGIF(entry: RunEntry): Promise<void> {
    if (this.#makingGIF) {
      throw new Error("another GIF is still being made");
    }
    this.#makingGIF = true;
    this.#tell("Making the GIF. You can play on meanwhile.");
    try {
      this.#download(entry, "gif", await this.#engine.runGIF());
    } finally {
      this.#makingGIF = false;
    }
  }

  #download({ category, result }: RunEntry, extension: string, file: Uint8Array<ArrayBuffer>): void {
    const words = `${document.title.slice(0, 32)} ${category} ${result}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    const link = Object.assign(make("a"), { href: URL.createObjectURL(new Blob([file])), download: `${words.join("-")}.${extension}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    this.#tell(`${link.download} goes to your downloads.`);
  }

  #report(failure: string, work: () => Promise<void>): void {
    work().catch((error: Error) => this.#tell(`${failure}: ${error.message}.`));
  }

  #tell(text: string): void {
    element("runs-news").textContent = text;
    if (text && !this.isOpen) {
      say(text);
    }
  }
}
