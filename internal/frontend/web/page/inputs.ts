import type { Controls, Engine } from "./engine";
import { Gamepads } from "./gamepads";
import { Keyboard } from "./keyboard";
import { TouchPad } from "./touch";

export type Device = "keyboard" | "gamepad" | "touch";

/** Inputs joins the player's devices into the console's pads. */
export class Inputs {
  readonly keyboard: Keyboard;
  readonly gamepads: Gamepads;
  readonly touch: TouchPad;
  /** What was used last, by anyone. */
  device: Device;
  /** Set when a label may have changed. Whoever shows the labels clears it. */
  relabelled = true;

  #engine: Engine;

  constructor(controls: Controls, engine: Engine) {
    const relabel = () => {
      this.relabelled = true;
    };
    this.#engine = engine;
    this.keyboard = new Keyboard(controls.keyboard, engine, relabel);
    this.gamepads = new Gamepads(controls.gamepad, engine, relabel);
    this.touch = new TouchPad(controls.buttons, () => this.send());
    this.device = this.touch.shown ? "touch" : "keyboard";
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.use("touch"), { capture: true });
  }

  use(device: Device): void {
    this.relabelled ||= device !== this.device;
    this.device = device;
  }

  /** Tells the engine which buttons are down. */
  send(): void {
    const gamepads = this.gamepads.read();
    const [first, second] = this.keyboard.read().map((keys, player) => keys | gamepads[player]);
    this.#engine.setPads(first | this.touch.buttons, second);
  }

  releaseAll(): void {
    this.keyboard.releaseAll();
    this.touch.releaseAll();
  }
}
