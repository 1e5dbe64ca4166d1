import { type Engine, type Steering, type Usage, usesButton } from "./engine";
import { element, make } from "./view";

const SKIP_FRAMES = 5 * 60;
const ARROWS: Partial<Record<string, string>> = { UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→" };

/** Viewer is the strip under a run that is watched. */
export class Viewer {
  #engine: Engine;
  #buttons: string[];
  #seek = element<HTMLInputElement>("seek");
  /** For each player and button, what lights up. */
  #lamps: HTMLElement[][] = [];

  constructor(engine: Engine, buttons: string[]) {
    this.#engine = engine;
    this.#buttons = buttons;
    element("step-back").onclick = () => this.#steer("step", -1);
    element("step-on").onclick = () => this.#steer("step", 1);
    for (const how of ["toggle", "slower", "faster"] as const) {
      element(how).onclick = () => this.#steer(how);
    }
    this.#seek.oninput = () => this.#steer("seek", this.#seek.valueAsNumber);
  }

  open(name: string, usage: Usage): void {
    element("viewer-name").textContent = name;
    const lamp = (button: string, bit: number) =>
      Object.assign(make("kbd", ARROWS[button] ?? button), { title: usage.names[bit], hidden: !usesButton(usage, bit) });
    this.#lamps = [0, 1].map(() => this.#buttons.map(lamp));
    element("pressed").replaceChildren(...this.#lamps.map((lamps, player) => Object.assign(make("div", ...lamps), { hidden: player > 0 })));
    this.refresh();
  }

  refresh(): void {
    const { frame, length, clock, speed, paused, pads } = this.#engine.viewing();
    Object.assign(this.#seek, { max: length, value: frame });
    element("clock").textContent = clock;
    element("speed").textContent = speed;
    element("toggle").classList.toggle("paused", paused);
    for (const [player, lamps] of this.#lamps.entries()) {
      if (pads[player] !== 0) {
        element("pressed").children[player].removeAttribute("hidden");
      }
      for (const [bit, lamp] of lamps.entries()) {
        lamp.classList.toggle("down", ((pads[player] >> bit) & 1) !== 0);
      }
    }
  }

  /** Reports whether the key is one of the viewer's. */
  takeKey({ code, shiftKey, repeat }: KeyboardEvent): boolean {
    const move = (way: number) => (shiftKey ? this.#steer("skip", way * SKIP_FRAMES) : this.#steer("step", way));
    const act = {
      Space: () => repeat || this.#steer("toggle"),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      ArrowUp: () => this.#steer("faster"),
      ArrowDown: () => this.#steer("slower"),
      Home: () => this.#steer("seek", 0),
      End: () => this.#steer("seek", Number(this.#seek.max)),
    }[code];
    act?.();
    return act !== undefined;
  }

  #steer(how: Steering, frames = 0): void {
    this.#engine.steer(how, frames);
    this.refresh();
  }
}
