import { FRAME_TIME, FrameClock } from "./clock";
import { Display } from "./display";
import type { Action, Config, Engine, Listener, WriteSave } from "./engine";
import { Help } from "./help";
import { Inputs } from "./inputs";
import { Lobby } from "./online";
import { closePanel, hidePanel, panelIsShown, pressPanelButton, showPanel } from "./panel";
import { Runs } from "./runs";
import { Save } from "./saves";
import { FRAME_SAMPLES, Speaker } from "./speaker";
import { fromBase64 } from "./storage";
import { dropFocus, element, say, setTitle } from "./view";

/** Milliseconds without a refresh, after which the page counts as hidden. */
const HIDDEN_AFTER = 100;

/** Player joins the engine to the keys, the screen and the speaker. */
export class Player implements Listener {
  #config: Config;
  #engine: Engine;
  #inputs: Inputs;
  #help: Help;
  #save: Save;
  /** It is null unless the game is online. */
  #lobby: Lobby | null;
  #clock = new FrameClock();
  #speaker = new Speaker({ say, muted: (muted) => element("mute").setAttribute("aria-pressed", String(muted)) });
  #samples = new Int16Array(2 * FRAME_SAMPLES);
  #display = new Display("screen", (pixels) => this.#engine.draw(pixels));
  #runs: Runs;

  #running = false;
  #stopped = false;
  #lastRefresh = 0;
  /** Whether a gamepad's button has gone down to end a pause, which it does when it comes up. */
  #resuming = false;

  constructor(config: Config, engine: Engine) {
    this.#config = config;
    this.#engine = engine;
    this.#inputs = new Inputs(config.controls, engine, config.game === null);
    this.#lobby = config.game === null ? new Lobby(engine, (socket) => this.#connected(socket)) : null;
    this.#help = new Help(config.controls, this.#inputs, this.#lobby !== null);
    this.#save = new Save(config.saveName);
    this.#runs = new Runs(config, engine, this.#inputs, {
      resume: () => {
        this.#setRunning(true);
        this.#resume();
      },
      pause: () => this.#pause(),
      restart: () => this.#restart(),
      draw: () => this.#display.draw(),
    });

    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#keyUp(event));
    addEventListener("blur", () => this.#goAway());
    document.addEventListener("visibilitychange", () => document.hidden && this.#goAway());
    element("help").onclose = () => this.#helpClosed();
    element("help-note").textContent = this.#helpNote();
    this.#wireBar();
  }

  start(): void {
    requestAnimationFrame((now) => this.#refresh(now));
    if (this.#lobby) {
      this.#lobby.enter();
      setInterval(() => this.#playUnseen(), 250);
      return;
    }
    const seed = this.#config.randomSeed ? crypto.getRandomValues(new Uint32Array(1))[0] : null;
    this.#setRunning(true);
    this.#engine.open(fromBase64(this.#config.game ?? ""), seed, this.#save.read(this.#engine));
    this.#runs.start();
    this.#inputs.adapt();
    if (!element("message").textContent) {
      say(this.#help.greeting());
    }
  }

  /** Makes no more calls to an engine that has crashed. */
  stop(): void {
    this.#stopped = true;
    this.#running = false;
  }

  #connected(socket: WebSocket): void {
    socket.addEventListener("message", () => this.#playUnseen());
    this.#setRunning(true);
  }

  joined(title: string, watching: boolean): void {
    this.#inputs.adapt();
    setTitle(title);
    hidePanel();
    const keys = this.#help.greeting();
    say(watching ? "Both pads are taken, so you are watching" : `You play pad 2${keys && `. ${keys}`}`);
  }

  seatFree(free: boolean): void {
    if (free) {
      showPanel({ title: "The player of pad 2 has left", docked: true, button: "Play pad 2", act: () => this.#lobby?.join() });
    } else {
      closePanel();
    }
  }

  status(text: string): void {
    element("status").textContent = text;
  }

  say(text: string): void {
    say(text);
  }

  print(text: string): void {
    console.log("%s", text);
  }

  save(write: WriteSave): void {
    this.#save.keep(write);
  }

  replayEnded(): void {
    showPanel({
      title: "The recording has ended",
      text: "It has played just as recorded.",
      docked: true,
      button: "Play on",
      act: () => this.#resume(),
    });
  }

  end(title: string, text: string, alarm: boolean): void {
    this.#setRunning(false);
    this.#inputs.releaseAll();
    this.status("");
    const panel = { title, text, alarm, docked: this.#engine.frame() !== null };
    if (this.#lobby) {
      this.#lobby.offer({ ...panel, button: "Join again" });
    } else {
      showPanel({ ...panel, button: "Restart", act: () => this.#restart() });
    }
  }

  /** Plays frames at once, in silence, as far as the game goes without a pause. */
  run(frames: number): void {
    for (let i = 0; i < frames && this.#playing; i++) {
      this.#engine.step(true);
    }
    this.#display.draw();
  }

  get #playing(): boolean {
    return this.#running && !this.#engine.paused();
  }

  #setRunning(running: boolean): void {
    this.#running = running;
    element("pause").hidden = !running || this.#lobby !== null;
    element("restart").hidden = running;
  }

  #restart(): void {
    if (this.#lobby) {
      this.#lobby.join();
    } else if (this.#engine.frame() === null) {
      location.reload();
    } else {
      hidePanel();
      this.#setRunning(true);
      this.#engine.restart();
    }
  }

  /** A game with its own pause shows that one, which the pause key may also end. */
  #pause(mayContinue = false): void {
    if (this.#playing && !this.#lobby && !this.#engine.askOwnPause(mayContinue)) {
      this.#engine.setPaused(true);
      showPanel({ title: "Paused", button: "Play on", act: () => this.#resume() });
    }
  }

  #resume(): void {
    this.#engine.setPaused(false);
    hidePanel();
  }

  #goAway(): void {
    this.#inputs.releaseAll();
    if (!this.#runs.browsing) {
      this.#pause();
    }
  }

  #helpClosed(): void {
    dropFocus();
    if (!panelIsShown() && !this.#help.isOpen && this.#engine.paused()) {
      this.#engine.setPaused(false);
      this.#engine.askOwnPause(false);
    }
  }

  #refresh(now: number): void {
    if (this.#stopped) {
      return;
    }
    requestAnimationFrame((next) => this.#refresh(next));
    this.#lastRefresh = performance.now();
    const played = this.#play(now);
    const relabelled = this.#inputs.relabel();
    if (relabelled && this.#help.isOpen) {
      this.#help.refresh();
    }
    if (played || relabelled) {
      this.#display.draw();
      this.#runs.refresh();
    }
  }

  // A hidden page gets no refreshes and few timers, but it does get messages, so an online game goes on by those.
  #playUnseen(): void {
    if (this.#running && performance.now() - this.#lastRefresh > HIDDEN_AFTER) {
      this.#play(performance.now());
    }
  }

  /** Runs the frames that are due, and reports whether there were any. */
  #play(now: number): boolean {
    const due = this.#clock.due(now);
    const deadline = performance.now() + 2 * FRAME_TIME; // a slow machine slows the game, not the page
    this.#readGamepads();
    let frames = 0;
    for (; frames < due && this.#playing && performance.now() < deadline; frames++) {
      if (this.#engine.step(false)) {
        this.#speaker.play(() => this.#sound());
      }
    }
    return frames > 0;
  }

  #sound(): Int16Array {
    this.#engine.sound(new Uint8Array(this.#samples.buffer));
    return this.#samples;
  }

  #readGamepads(): void {
    const { gamepads } = this.#inputs;
    for (const { player, input } of gamepads.poll()) {
      const button = this.#config.controls.buttons[gamepads.bitOf(player, input)];
      if (this.#help.isOpen) {
        this.#help.takeInput(player, input);
      } else if (button && document.hasFocus() && !this.#runs.browsing) {
        this.#resuming ||= this.#running ? this.#engine.paused() : button === "START";
      }
      if (button) {
        this.#inputs.use("gamepad", player);
      }
    }
    this.#inputs.send();
    if (this.#resuming && !gamepads.read().some(Boolean)) {
      this.#resuming = false;
      this.#goOn();
    }
  }

  /** Does what the panel's button does, even if the panel has been closed. */
  #goOn(): void {
    if (panelIsShown()) {
      pressPanelButton();
    } else if (this.#running) {
      this.#resume();
    } else {
      this.#restart();
    }
  }

  #keyDown(event: KeyboardEvent): void {
    const { keyboard } = this.#inputs;
    if (this.#stopped || (!this.#help.isOpen && this.#runs.takeKey(event)) || event.target === element("code")) {
      return;
    }
    keyboard.observe(event);
    const isModifier = /^(Control|Alt|Meta)/.test(event.code);
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isModifier && !keyboard.modifierIsButton;
    if (!event.repeat && this.#help.takeKey(event.code)) {
      event.preventDefault();
      return;
    }
    const act = isShortcut ? null : this.#meaningOf(event.code);
    if (act) {
      event.preventDefault();
      if (!event.repeat) {
        this.#inputs.use("keyboard", keyboard.jobOf(event.code)?.player ?? 0);
        act();
      }
    }
  }

  /** Returns what a key does now, or null if it is the browser's. */
  #meaningOf(code: string): (() => void) | null {
    const action = this.#config.controls.hotkeys[code];
    const isEnter = code === "Enter" || code === "NumpadEnter";
    if (this.#help.isOpen) {
      return action ? () => this.#act(action === "pause" ? "help" : action) : null;
    }
    if (action) {
      return () => this.#act(action);
    }
    if (this.#runs.browsing) {
      return null;
    }
    if (document.activeElement instanceof HTMLButtonElement && (isEnter || code === "Space")) {
      return null;
    }
    if (isEnter && (panelIsShown() || !this.#playing)) {
      return () => this.#goOn();
    }
    return this.#running && this.#inputs.keyboard.jobOf(code) ? () => this.#gameKeyDown(code) : null;
  }

  // The key that ends a pause does nothing else.
  #gameKeyDown(code: string): void {
    if (this.#engine.paused()) {
      this.#resume();
    } else {
      dropFocus();
      this.#inputs.keyboard.press(code);
      this.#inputs.send();
    }
  }

  #keyUp(event: KeyboardEvent): void {
    this.#inputs.keyboard.release(event.code);
    if (event.key === "Meta") {
      this.#inputs.keyboard.releaseAll(); // macOS reports no release while Command is down
    }
    this.#inputs.send();
  }

  #act(action: Action): void {
    if (action === "help") {
      this.#toggleHelp();
    } else if (action === "mute") {
      this.#speaker.toggleMute();
    } else if (action === "full_screen") {
      const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
      change.catch(() => say("The browser does not allow full screen here"));
    } else if (this.#running && this.#engine.paused()) {
      this.#resume();
    } else if (!closePanel()) {
      this.#pause(true);
    }
  }

  #toggleHelp(): void {
    if (this.#help.isOpen) {
      this.#help.close();
      this.#helpClosed(); // the dialog's own event comes later than the next key may
    } else {
      this.#inputs.releaseAll();
      this.#engine.setPaused(true);
      this.#help.open();
    }
  }

  #wireBar(): void {
    const buttons = {
      pause: () => this.#act("pause"),
      restart: () => this.#restart(),
      mute: () => this.#act("mute"),
      "full-screen": () => this.#act("full_screen"),
      "show-help": () => this.#act("help"),
    };
    for (const [id, act] of Object.entries(buttons)) {
      element(id).onclick = () => {
        element(id).blur(); // or Space and Enter would press it again
        act();
      };
    }
    element("full-screen").hidden = !document.fullscreenEnabled;
  }

  #helpNote(): string {
    if (this.#lobby) {
      return "An online game cannot be paused, and nothing is saved here.";
    }
    return this.#config.saveName ? "The game's save is kept in this browser." : "This page keeps no save.";
  }
}
