import { type Usage, usesButton } from "./engine";
import { make } from "./view";

interface Place {
  clientX: number;
  clientY: number;
}

interface Finger {
  /** Returns the names of the buttons that the finger presses from a place. */
  read(at: Place): string[];
  down: string[];
}

const ARROWS: Partial<Record<string, string>> = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→" };

function buttonsIn(group: ParentNode): HTMLElement[] {
  return [...group.querySelectorAll<HTMLElement>("[data-button]")];
}

function nameOf(button: HTMLElement): string {
  return button.dataset.button ?? "";
}

function isUsed(part: Element): boolean {
  return !part.classList.contains("unused");
}

// TouchPad is the pad on a touch screen. Each finger stays with the group of
// controls where it came down, and may slide within it.
export class TouchPad {
  // Of the cross's width.
  static DEAD_ZONE = 0.08;
  // A direction counts within 60 degrees, so a diagonal is half as wide as a straight one.
  static DIRECTION_COSINE = 0.5;
  // A button is hit from this many pixels outside it.
  static REACH = 28;

  buttons = 0;

  #names: string[];
  #changed: () => void;
  #fingers = new Map<number, Finger>();

  constructor(names: string[], changed: () => void) {
    this.#names = names;
    this.#changed = changed;
    this.show(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.show(true));
    for (const group of document.querySelectorAll<HTMLElement>(".controls")) {
      group.onpointerdown = (event) => this.#land(group, event);
      group.onpointermove = (event) => this.#move(event);
      group.onpointerup = (event) => this.#lift(event);
      group.onpointercancel = (event) => this.#lift(event);
      // Or a long press opens a menu, and two quick ones zoom.
      group.oncontextmenu = (event) => event.preventDefault();
      group.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }
  }

  get shown(): boolean {
    return document.body.classList.contains("touch");
  }

  show(shown: boolean): void {
    document.body.classList.toggle("touch", shown);
  }

  /** Writes on each button what it does in this game, and takes away those that do nothing. */
  adapt(usage: Usage): void {
    for (const button of buttonsIn(document)) {
      const bit = this.#names.indexOf(nameOf(button));
      button.replaceChildren(nameOf(button) in ARROWS ? "" : nameOf(button), make("small", usage.names[bit]));
      button.classList.toggle("unused", !usesButton(usage, bit));
    }
    for (const group of document.querySelectorAll(".controls, #dpad")) {
      group.classList.toggle("unused", !buttonsIn(group).some(isUsed));
    }
  }

  /** Returns what stands on a button. */
  labelOf(bit: number): string {
    return ARROWS[this.#names[bit]] ?? this.#names[bit];
  }

  releaseAll(): void {
    this.#fingers.clear();
    this.#update();
  }

  #land(group: HTMLElement, event: PointerEvent): void {
    group.setPointerCapture(event.pointerId);
    const dpad = group.querySelector("#dpad:not(.unused)");
    const targets = buttonsIn(group).filter((target) => isUsed(target) && !dpad?.contains(target));
    const onDpad = dpad && TouchPad.#distance(dpad, event) < Math.min(...targets.map((target) => TouchPad.#distance(target, event)));
    const read = (at: Place) => (onDpad ? TouchPad.#directions(dpad, at) : TouchPad.#nearest(targets, at));
    this.#fingers.set(event.pointerId, { read, down: read(event) });
    this.#update();
  }

  #move(event: PointerEvent): void {
    const finger = this.#fingers.get(event.pointerId);
    if (finger) {
      finger.down = finger.read(event);
      this.#update();
    }
  }

  #lift(event: PointerEvent): void {
    this.#fingers.delete(event.pointerId);
    this.#update();
  }

  #update(): void {
    const down = new Set([...this.#fingers.values()].flatMap((finger) => finger.down));
    for (const target of buttonsIn(document).filter((button) => !isUsed(button))) {
      down.delete(nameOf(target));
    }
    for (const target of buttonsIn(document)) {
      target.classList.toggle("down", down.has(nameOf(target)));
    }
    const buttons = this.#names.reduce((mask, name, bit) => mask | (Number(down.has(name)) << bit), 0);
    if (buttons & ~this.buttons && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(8);
    }
    this.buttons = buttons;
    this.#changed();
  }

  static #directions(dpad: Element, { clientX, clientY }: Place): string[] {
    const box = dpad.getBoundingClientRect();
    const x = (clientX - box.left) / box.width - 0.5;
    const y = (clientY - box.top) / box.height - 0.5;
    const length = Math.hypot(x, y);
    const along = Object.entries({ UP: -y, DOWN: y, LEFT: -x, RIGHT: x });
    return along.filter(([, part]) => length > TouchPad.DEAD_ZONE && part / length > TouchPad.DIRECTION_COSINE).map(([name]) => name);
  }

  static #nearest(targets: HTMLElement[], at: Place): string[] {
    const [best] = [...targets].sort((a, b) => TouchPad.#distance(a, at) - TouchPad.#distance(b, at));
    return best && TouchPad.#distance(best, at) <= TouchPad.REACH ? [nameOf(best)] : [];
  }

  // distance takes a target as a box with round ends, and is negative inside it.
  static #distance(target: Element, { clientX, clientY }: Place): number {
    const box = target.getBoundingClientRect();
    const radius = box.height / 2;
    const x = Math.max(0, box.left + radius - clientX, clientX - (box.right - radius));
    return Math.hypot(x, clientY - box.top - radius) - radius;
  }
}
