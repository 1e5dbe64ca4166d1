import { type Controls, usesButton } from "./engine";
import type { Inputs } from "./inputs";
import type { Job } from "./keyboard";
import { element, make } from "./view";

/** A cell of the table: what works one button on one device. */
interface Cell extends Job {
  device: "keyboard" | "gamepad";
}

interface Column {
  heading: string;
  cell(bit: number): Node;
}

/** Help is the dialog that lists what the buttons do, and in which keys and gamepads are changed. */
export class Help {
  #dialog = element<HTMLDialogElement>("help");
  #controls: Controls;
  #inputs: Inputs;
  #online: boolean;
  /** The cell that waits for a press. */
  #listening: Cell | null = null;
  /** Whether this is the help for a touch screen. It does not change while the help is open. */
  #forTouch = false;

  constructor(controls: Controls, inputs: Inputs, online: boolean) {
    this.#controls = controls;
    this.#inputs = inputs;
    this.#online = online;
    element("reset-keys").onclick = () => {
      inputs.keyboard.reset();
      inputs.gamepads.reset();
      this.#listen(null, "The keys and gamepads are back to their defaults.");
    };
  }

  get isOpen(): boolean {
    return this.#dialog.open;
  }

  open(): void {
    this.#forTouch = this.#inputs.deviceOf(0) === "touch";
    this.#listen(null);
    this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }

  close(): void {
    this.#dialog.close();
  }

  /** Names the keys that a cartridge is most likely to ask for, as its "press A" does not mean the A key. */
  greeting(): string {
    if (!this.#inputs.usage.pads || this.#inputs.deviceOf(0) !== "keyboard") {
      return "";
    }
    const guesses = this.#inputs.usage.names.some(Boolean) ? [] : ["A", "B", "START"];
    const parts = guesses.flatMap((button) => {
      const [label] = this.#inputs.keyboard.labels({ player: 0, bit: this.#controls.buttons.indexOf(button) });
      return label ? [`${label} is button ${button}`] : [];
    });
    return [...parts, "F1 lists the keys"].join(", ");
  }

  /** Gives a key to the cell that waits for one, and reports whether there was one. */
  takeKey(code: string): boolean {
    const cell = this.#listening;
    if (!this.isOpen || !cell) {
      return false;
    }
    const { keyboard } = this.#inputs;
    const hotkey = this.#controls.hotkeys[code];
    if (code === "Escape") {
      this.#listen(null);
    } else if (cell.device === "keyboard" && hotkey) {
      this.#listen(cell, `${keyboard.labelOf(code)} is the key for ${hotkey}. Press another, or Esc to cancel.`);
    } else if (cell.device === "keyboard" && code) {
      const before = keyboard.jobOf(code);
      this.#report(keyboard.labelOf(code), cell, before, keyboard.bind(cell, code));
    }
    return true;
  }

  /** Gives a gamepad's input to the cell that waits for one. */
  takeInput(player: number, input: number): void {
    const { gamepads } = this.#inputs;
    if (this.#listening?.device === "gamepad") {
      const cell = { ...this.#listening, player };
      const bit = gamepads.bitOf(player, input);
      this.#report(gamepads.labelOf(player, input), cell, bit < 0 ? undefined : { player, bit }, gamepads.bind(player, cell.bit, input));
    }
  }

  #report(label: string, cell: Cell, before: Job | undefined, stored: boolean): void {
    const name = (job: Job) => `“${this.#nameOf(job.bit)}”${cell.device === "keyboard" && job.player > 0 ? " of player 2" : ""}`;
    const sentences = [`${label} is now ${name(cell)}.`];
    if (before && usesButton(this.#inputs.usage, before.bit) && (before.bit !== cell.bit || before.player !== cell.player)) {
      const left = this.#labels({ ...cell, ...before }).length;
      sentences.push(
        `It was taken from ${name(before)}${left > 0 ? "" : `, which now has no ${cell.device === "keyboard" ? "key" : "button"}`}.`,
      );
    }
    if (!stored) {
      sentences.push("The browser does not let this page remember that.");
    }
    this.#listen(null, sentences.join(" "));
  }

  #nameOf(bit: number): string {
    return this.#inputs.usage.names[bit] || this.#controls.buttons[bit];
  }

  #labels(cell: Cell): string[] {
    return cell.device === "keyboard" ? this.#inputs.keyboard.labels(cell) : this.#inputs.gamepads.labels(cell.player, cell.bit);
  }

  #listen(cell: Cell | null, news = ""): void {
    this.#listening = cell;
    element("help-news").textContent = news;
    this.refresh();
  }

  /** Makes the table again. */
  refresh(): void {
    const focused = document.activeElement?.id ?? "";
    const { usage } = this.#inputs;
    const named = usage.names.some(Boolean);
    const bits = [...usage.names.keys()].filter((bit) => usesButton(usage, bit));
    const columns = this.#columns();
    const rebindable = bits.length > 0 && (!this.#forTouch || this.#inputs.gamepads.current >= 0);
    const row = (bit: number) => make("tr", make("th", this.#nameOf(bit)), ...columns.map((column) => make("td", column.cell(bit))));
    element("key-headings").replaceChildren(make("th", named ? "Action" : "Button"), ...columns.map(({ heading }) => make("th", heading)));
    element("keys").replaceChildren(...bits.map(row));
    element("key-table").hidden = !named && !rebindable;
    element("reset-keys").hidden = !rebindable;
    element("help-keyboard").hidden = this.#forTouch;
    element("help-change").hidden = !rebindable;
    element("help-touch").hidden = !this.#forTouch || bits.length === 0;
    element("help-pointer").hidden = !usage.pointer;
    element("help-pointer").textContent = this.#forTouch
      ? "In this game, you can touch the picture."
      : "In this game, you can use the mouse.";
    element("help-pause").hidden = this.#online;
    document.getElementById(focused)?.focus();
  }

  #columns(): Column[] {
    const { gamepads, touch } = this.#inputs;
    const column = (heading: string, device: Cell["device"], player: number): Column => ({
      heading,
      cell: (bit) => this.#button({ device, player, bit }),
    });
    const gamepad = column("Gamepad", "gamepad", Math.max(0, gamepads.current));
    if (this.#forTouch) {
      const fingers: Column = { heading: "Touch", cell: (bit) => make("kbd", touch.labelOf(bit)) };
      return gamepads.current >= 0 ? [fingers, gamepad] : [fingers];
    }
    return this.#online
      ? [column("Keys", "keyboard", 0), gamepad]
      : [column("Player 1", "keyboard", 0), column("Player 2", "keyboard", 1), gamepad];
  }

  #button(cell: Cell): HTMLButtonElement {
    const idOf = ({ device, player, bit }: Cell) => `${device}-${device === "keyboard" ? player : 0}-${bit}`;
    const listening = this.#listening !== null && idOf(this.#listening) === idOf(cell);
    const labels = this.#labels(cell);
    const button = make("button", listening ? `press a ${cell.device === "keyboard" ? "key" : "button"}` : labels.join(" or ") || "none");
    button.id = idOf(cell);
    button.classList.toggle("listening", listening);
    button.classList.toggle("unbound", labels.length === 0);
    const absent = cell.device === "gamepad" && this.#inputs.gamepads.current < 0;
    button.onclick = () =>
      this.#listen(listening ? null : cell, absent && !listening ? "No gamepad is seen yet. Plug one in, and press a button." : "");
    return button;
  }
}
