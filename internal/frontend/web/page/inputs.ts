import type { Controls, Engine, Usage } from "./engine";
import { Gamepads } from "./gamepads";
import { Keyboard } from "./keyboard";
import { Pointer } from "./pointer";
import { TouchPad } from "./touch";
import { element, say } from "./view";

export type Device = "keyboard" | "gamepad" | "touch";

/** Inputs joins the players' devices into the console's pads and pointer, and tells the console what its prompts should show. */
export class Inputs {
  readonly keyboard: Keyboard;
  readonly gamepads: Gamepads;
  readonly touch: TouchPad;
  usage: Usage;

  #engine: Engine;
  #pointer: Pointer;
  /** Online, every device belongs to one person, whose prompts stand for both pads. */
  #online: boolean;
  /** What each player has used last. */
  #devices: Device[];
  #relabelled = true;

  constructor(controls: Controls, engine: Engine, online: boolean) {
    const relabel = () => {
      this.#relabelled = true;
    };
    this.#engine = engine;
    this.#online = online;
    this.#pointer = new Pointer(engine, element("stage"), element("screen"));
    this.keyboard = new Keyboard(controls.keyboard, engine, relabel);
    this.gamepads = new Gamepads(controls.gamepad, engine, relabel, (player, known) =>
      say(`Gamepad ${player + 1} is connected${known ? "" : ". The browser does not know its layout, so check its buttons in the help."}`),
    );
    this.touch = new TouchPad(controls.buttons, () => this.send());
    this.usage = engine.usage();
    this.#devices = [this.touch.shown ? "touch" : "keyboard", "keyboard"];
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.use("touch", 0), { capture: true });
  }

  /** Fits the devices to the cartridge that has just been loaded. */
  adapt(): void {
    this.usage = this.#engine.usage();
    this.#pointer.enable(this.usage.pointer);
    this.touch.adapt(this.usage);
    this.#relabelled = true;
  }

  use(device: Device, player: number): void {
    const user = this.#online ? 0 : player;
    this.#relabelled ||= device !== this.#devices[user];
    this.#devices[user] = device;
  }

  /** Returns what a player has used last, of the devices that are still there. */
  deviceOf(player: number): Device {
    if (this.#devices[player] !== "gamepad" || this.gamepads.has(this.#gamepadOf(player))) {
      return this.#devices[player];
    }
    return player === 0 && this.touch.shown ? "touch" : "keyboard";
  }

  #gamepadOf(player: number): number {
    return this.#online ? Math.max(0, this.gamepads.current) : player;
  }

  /** Gives the console new prompts if a label may have changed, and reports whether it has. */
  relabel(): boolean {
    if (!this.#relabelled) {
      return false;
    }
    this.#relabelled = false;
    this.#engine.setPrompts([0, this.#online ? 0 : 1].map((player) => this.usage.names.map((_, bit) => this.#prompt(player, bit))));
    return true;
  }

  #prompt(player: number, bit: number): string | null {
    switch (this.deviceOf(player)) {
      case "keyboard":
        return this.keyboard.prompt({ player, bit });
      case "gamepad":
        return this.gamepads.labels(this.#gamepadOf(player), bit)[0] ?? null;
      case "touch":
        return this.touch.labelOf(bit);
    }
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
    this.#pointer.release();
  }
}
