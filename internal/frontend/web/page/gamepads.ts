import type { Engine } from "./engine";
import { guessBindings, inputsDown, isStandard, rawLabel } from "./mapping";
import { follow, isListPerButton, storage } from "./storage";

const STORED = "kocka/gamepads";

type PadNames = Pick<Engine, "padLabel">;

interface Seat {
  pad: Gamepad;
  down: number[];
}

/** Gamepads reads whatever pads are plugged in. A pad keeps its player until it is pulled out. */
export class Gamepads {
  #defaults: number[][];
  #engine: PadNames;
  #relabel: () => void;
  /** Is told of each new gamepad, and whether its layout is known. */
  #plugged: (player: number, known: boolean) => void;
  /** The user's bindings, by layout. */
  #changed = new Map<string, number[][]>();
  #seats: (Seat | null)[] = [null, null];
  /** The player whose gamepad was pressed last. */
  #latest = 0;

  constructor(defaults: number[][], engine: PadNames, relabel: () => void, plugged: (player: number, known: boolean) => void) {
    this.#plugged = plugged;
    this.#defaults = defaults;
    this.#engine = engine;
    this.#relabel = relabel;
    follow(STORED, ({ layouts }) => {
      this.#changed = new Map(Object.entries(layouts ?? {}).filter(([, lists]) => isListPerButton(lists, defaults.length, "number")));
      relabel();
    });
  }

  has(player: number): boolean {
    return this.#seats[player] !== null;
  }

  /** The player whose gamepad the help shows, or -1 if none is plugged in. */
  get current(): number {
    return this.has(this.#latest) ? this.#latest : this.#seats.findIndex(Boolean);
  }

  /** Looks at the gamepads, and returns the inputs that have gone down since the last time. */
  poll(): { player: number; input: number }[] {
    this.#seat();
    return this.#seats.flatMap((seat, player) => {
      if (!seat) {
        return [];
      }
      const before = seat.down;
      seat.down = inputsDown(seat.pad);
      const pressed = seat.down.filter((input) => !before.includes(input));
      if (pressed.length > 0 && this.#latest !== player) {
        this.#latest = player;
        this.#relabel();
      }
      return pressed.map((input) => ({ player, input }));
    });
  }

  #seat(): void {
    const pads = connected();
    this.#seats = this.#seats.map((seat) => {
      const pad = pads.find(({ index }) => index === seat?.pad.index);
      if (seat && !pad) {
        this.#relabel();
      }
      return seat && pad ? { pad, down: seat.down } : null;
    });
    for (const pad of pads) {
      const free = this.#seats.indexOf(null);
      if (free >= 0 && !this.#seats.some((seat) => seat?.pad.index === pad.index)) {
        this.#seats[free] = { pad, down: [] };
        this.#plugged(free, isStandard(pad) || this.#changed.has(layoutOf(pad)));
        this.#relabel();
      }
    }
  }

  /** Returns the buttons of both players. */
  read(): number[] {
    return this.#seats.map((seat, player) => {
      const down = (input: number) => seat?.down.includes(input);
      return this.#bindings(player).reduce((mask, inputs, bit) => mask | (Number(inputs.some(down)) << bit), 0);
    });
  }

  #bindings(player: number): number[][] {
    const pad = this.#seats[player]?.pad;
    return this.#changed.get(layoutOf(pad)) ?? (pad && !isStandard(pad) ? guessBindings(pad, this.#defaults) : this.#defaults);
  }

  /** Returns the labels of the inputs that work a button. */
  labels(player: number, bit: number): string[] {
    return this.#bindings(player)[bit].map((input) => this.labelOf(player, input));
  }

  labelOf(player: number, input: number): string {
    return rawLabel(input) ?? this.#engine.padLabel(input, this.#seats[player]?.pad.id ?? "");
  }

  /** Returns the bit of the button that an input works, or -1. */
  bitOf(player: number, input: number): number {
    return this.#bindings(player).findIndex((inputs) => inputs.includes(input));
  }

  /** Gives an input to one button, on every gamepad of that layout. Reports whether the browser has stored that. */
  bind(player: number, bit: number, input: number): boolean {
    const bindings = this.#bindings(player).map((inputs) => inputs.filter((other) => other !== input));
    bindings[bit] = [input];
    this.#changed.set(layoutOf(this.#seats[player]?.pad), bindings);
    this.#relabel();
    return storage.update(STORED, { layouts: Object.fromEntries(this.#changed) });
  }

  reset(): void {
    this.#changed.clear();
    storage.remove(STORED);
    this.#relabel();
  }
}

/** All standard gamepads share their bindings, and each other model has its own. */
function layoutOf(pad: Gamepad | undefined): string {
  return !pad || isStandard(pad) ? "standard" : pad.id;
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // the browser, or the page round this one, allows none
  }
}
