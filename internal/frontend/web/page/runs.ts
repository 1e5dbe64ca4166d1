import { Display } from "./display";
import type { Config, Engine, RunEntry } from "./engine";
import type { Inputs } from "./inputs";
import { hidePanel, showPanel } from "./panel";
import { RunDatabase } from "./runfiles";
import { nameOf, RunList } from "./runlist";
import { dropFocus, element, say } from "./view";
import { Viewer } from "./viewer";

/** The player's controls for whichever console the engine shows. */
interface Console {
  resume(): void;
  pause(): void;
  restart(): void;
  draw(): void;
}

/** Each is a class of the body. Trying is playing on from a frame of a run. */
const SCENES = ["playing", "racing", "watching", "trying"] as const;
type Scene = (typeof SCENES)[number];

/** Runs leads between the game, the list of its runs, the viewer and a race. */
export class Runs {
  #config: Config;
  #engine: Engine;
  #inputs: Inputs;
  #console: Console;
  #list: RunList;
  #viewer: Viewer;
  #rivalDisplay = new Display("rival-screen", (pixels) => this.#engine.drawRival(pixels));

  #enabled = false;
  #scene: Scene = "playing";
  /** The names of the run that was last watched, and of the one that is raced. */
  #watched = "";
  #rival: string | null = null;

  constructor(config: Config, engine: Engine, inputs: Inputs, console: Console) {
    this.#config = config;
    this.#engine = engine;
    this.#inputs = inputs;
    this.#console = console;
    this.#viewer = new Viewer(engine, config.controls.buttons);
    this.#list = new RunList(engine, config.saveName !== "", {
      watch: (entry) => this.#watch(nameOf(entry)),
      race: (entry) => this.#race(entry),
      close: () => this.#closeList(),
    });
    element("show-runs").onclick = () => this.#openList();
    element("leave-viewer").onclick = () => this.#openList();
    element("play-here").onclick = () => this.#playFromHere();
    element("again").onclick = () => (this.#scene === "trying" ? this.#playFromHere() : console.restart());
    element("leave-attempt").onclick = () => (this.#scene === "trying" ? this.#watch(this.#watched) : this.#endRace());
    element("scene").addEventListener("pointerup", () => setTimeout(dropFocus)); // or Space and Enter would press that button again
  }

  /** Follows the power-on. */
  start(): void {
    const { saveName } = this.#config;
    this.#enabled = this.#engine.openLibrary(saveName ? new RunDatabase(saveName) : null, (entry) => this.#kept(entry));
    element("show-runs").hidden = !this.#enabled;
  }

  /** Reports whether the list or the viewer has the controls. */
  get browsing(): boolean {
    return this.#list.isOpen || this.#scene === "watching";
  }

  refresh(): void {
    if (this.#scene === "watching") {
      this.#viewer.refresh();
    } else if (this.#scene === "racing") {
      this.#rivalDisplay.draw();
      const verdict = this.#engine.verdict();
      if (verdict !== element("verdict").textContent) {
        element("verdict").textContent = verdict;
      }
    }
  }

  /** Reports whether the game must not have the key. */
  takeKey(event: KeyboardEvent): boolean {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const taken = this.#enabled && !isShortcut && this.#useKey(event);
    if (taken) {
      event.preventDefault();
    }
    return taken || this.#list.isOpen;
  }

  #useKey(event: KeyboardEvent): boolean {
    const { code } = event;
    const isRunsKey = code === this.#config.controls.runsKey && !this.#inputs.keyboard.jobOf(code);
    if (isRunsKey || (code === "Escape" && this.browsing)) {
      if (!event.repeat) {
        this.#turnBack();
      }
      return true;
    }
    if (this.#list.isOpen) {
      return this.#list.takeKey(code);
    }
    const pressesButton = document.activeElement instanceof HTMLButtonElement && (code === "Enter" || code === "Space");
    if (this.#scene !== "watching" || pressesButton) {
      return false;
    }
    if (code === "Enter" && !event.repeat) {
      this.#playFromHere();
      return true;
    }
    return this.#viewer.takeKey(event);
  }

  #turnBack(): void {
    if (this.#list.isOpen) {
      this.#closeList();
    } else if (this.#scene === "trying") {
      this.#watch(this.#watched);
    } else {
      this.#openList();
    }
  }

  #kept(entry: RunEntry): void {
    if (this.#list.isOpen) {
      this.#list.read();
    } else if (entry.place === 1 && entry.standing !== "assisted") {
      say(`Best run kept. ${this.#inputs.deviceOf(0) === "keyboard" ? this.#keyName : "The cup"} lists your runs`);
    }
  }

  get #keyName(): string {
    const { runsKey } = this.#config.controls;
    return this.#inputs.keyboard.jobOf(runsKey) ? "The cup" : this.#inputs.keyboard.labelOf(runsKey);
  }

  #show(scene: Scene): void {
    this.#scene = scene;
    for (const name of SCENES) {
      document.body.classList.toggle(name, name === scene);
    }
    element("attempt-name").textContent = scene === "trying" ? "Assisted, and not saved" : `The run to beat: ${this.#rival}`;
    element("leave-attempt").textContent = scene === "trying" ? "Back" : "End race";
    element("verdict").textContent = "";
    this.#list.close();
    this.#inputs.releaseAll();
    this.#inputs.send();
    this.#console.draw();
    hidePanel();
  }

  /** Reports whether a run is under way in the game. */
  #showGame(): boolean {
    const underWay = this.#engine.backToGame();
    this.#show(this.#rival === null ? "playing" : "racing");
    this.refresh();
    return underWay;
  }

  #openList(): void {
    this.#showGame();
    this.#engine.setPaused(true);
    this.#list.open();
  }

  #closeList(): void {
    const underWay = this.#showGame();
    this.#console.resume();
    if (underWay) {
      this.#console.pause(); // the player's hands are not ready
    }
  }

  #watch(name: string): void {
    this.#watched = name;
    this.#engine.watch();
    this.#show("watching");
    this.#viewer.open(name, this.#engine.usage());
    this.#console.resume();
  }

  #playFromHere(): void {
    const problem = this.#engine.playFromHere();
    if (problem !== null) {
      say(`You cannot play from here: ${problem}`);
      return;
    }
    this.#show("trying");
    this.#console.resume();
    this.#engine.setPaused(true);
    showPanel({ title: "Your turn", docked: true, button: "Start", act: () => this.#console.resume() });
  }

  #race(entry: RunEntry): void {
    const problem = this.#engine.race();
    if (problem !== null) {
      throw new Error(problem);
    }
    this.#rival = nameOf(entry);
    this.#showGame();
    this.#console.restart();
  }

  #endRace(): void {
    this.#engine.endRace();
    this.#rival = null;
    this.#closeList();
  }
}
