import type { Controls as Bindings } from "../../../web/page/engine";
import { Gamepads } from "../../../web/page/gamepads";
import { Keyboard } from "../../../web/page/keyboard";
import { notify } from "../ui/overlays";
import { gameEngine, prepareWorker, tell } from "./console";
import type { Control, Input, Label } from "./protocol";

const PLAYERS = [0, 1];

/** Names knows what is printed on keys and gamepads. It asks the engine once for each, and until then has a blank. */
class Names {
  #known = new Map<string, Label>();
  #asking = 0;
  #learnt: () => void;

  constructor(learnt: () => void) {
    this.#learnt = learnt;
  }

  get complete(): boolean {
    return this.#asking === 0;
  }

  keyPrompt(code: string, typed: string): string {
    return this.#labelOf({ code, typed }).prompt;
  }

  keyLabels(codes: string[], typed: string[]): string[] {
    return codes.map((code, i) => this.#labelOf({ code, typed: typed[i] }).label);
  }

  padLabel(input: number, padName: string): string {
    return this.#labelOf({ input, padName }).label;
  }

  #labelOf(control: Control): Label {
    const key = JSON.stringify(control);
    const label = this.#known.get(key) ?? { label: "", prompt: "" };
    if (!this.#known.has(key)) {
      this.#known.set(key, label);
      this.#asking++;
      const answer = gameEngine.call("console.label", control).then((answer) => Object.assign(label, answer));
      tell(answer.finally(() => --this.#asking === 0 && this.#learnt()));
    }
    return label;
  }
}

/** Controls joins the keyboard, the gamepads and the pointer into the console's input, and keeps its prompts in step. */
export class Controls {
  readonly buttons: string[];
  readonly keyboard: Keyboard;
  #gamepads: Gamepads;
  #names = new Names(() => this.#relabel());
  /** Whether each player has used a gamepad last. */
  #onGamepad = [false, false];
  #pointer: Input["pointer"] = { x: 0, y: 0, buttons: 0 };
  #sent = { input: "", prompts: "" };

  constructor(bindings: Bindings) {
    const relabel = () => this.#relabel();
    this.buttons = bindings.buttons;
    this.keyboard = new Keyboard(bindings.keyboard, this.#names, relabel);
    this.#gamepads = new Gamepads(bindings.gamepad, this.#names, relabel, (player) => notify(`Gamepad ${player + 1} is connected.`));
    prepareWorker(() => {
      this.#sent = { input: "", prompts: "" };
      relabel();
    });
  }

  /** Reports whether the key is one of the game's. */
  keyDown(event: KeyboardEvent): boolean {
    const job = this.keyboard.jobOf(event.code);
    if (job && !event.repeat) {
      this.keyboard.observe(event);
      this.keyboard.press(event.code);
      this.#use(job.player, false);
      this.#send();
    }
    return job !== undefined;
  }

  keyUp(event: KeyboardEvent): void {
    this.keyboard.release(event.code);
    if (event.key === "Meta") {
      this.keyboard.releaseAll(); // macOS reports no release while Command is down
    }
    this.#send();
  }

  releaseKeys(): void {
    this.keyboard.releaseAll();
    this.#send();
  }

  setPointer(x: number, y: number, buttons: number): void {
    this.#pointer = { x, y, buttons };
    this.#send();
  }

  /** Gamepads need no focus, as they cannot type. */
  pollGamepads(): void {
    for (const { player } of this.#gamepads.poll()) {
      this.#use(player, true);
    }
    this.#send();
  }

  #use(player: number, onGamepad: boolean): void {
    if (this.#onGamepad[player] !== onGamepad) {
      this.#onGamepad[player] = onGamepad;
      this.#relabel();
    }
  }

  #send(): void {
    const gamepads = this.#gamepads.read();
    const input = { pads: this.keyboard.read().map((keys, player) => keys | gamepads[player]), pointer: this.#pointer };
    if (this.#isNew("input", input)) {
      tell(gameEngine.call("console.setInput", input));
    }
  }

  #relabel(): void {
    queueMicrotask(() => {
      const labels = PLAYERS.map((player) => this.buttons.map((_, bit) => this.#prompt(player, bit) ?? ""));
      if (this.#names.complete && this.#isNew("prompts", labels)) {
        tell(gameEngine.call("console.setPrompts", { labels }));
      }
    });
  }

  #prompt(player: number, bit: number): string | null {
    const onGamepad = this.#onGamepad[player] && this.#gamepads.has(player);
    return onGamepad ? this.#gamepads.labels(player, bit)[0] : this.keyboard.prompt({ player, bit });
  }

  #isNew(what: "input" | "prompts", value: object): boolean {
    const before = this.#sent[what];
    this.#sent[what] = JSON.stringify(value);
    return this.#sent[what] !== before;
  }
}
