// Player joins the engine to the keys, the screen and the speaker. The engine
// calls ready, joined, status, print, save, pause and end.
class Player {
  // Milliseconds without a refresh, after which the page counts as hidden.
  static HIDDEN_AFTER = 100;

  engine = null;
  // loaded is set once there is a cartridge.
  loaded = false;

  #config;
  #online;
  #running = false;
  #paused = false;
  #lastRefresh = 0;
  #gamepadButtons = [0, 0];

  #clock = new FrameClock();
  #speaker = new Speaker(view.say);
  #keyboard;
  #gamepads;
  #touch;
  #display;
  #help;
  #save;

  constructor(config) {
    const { controls } = config;
    this.#config = config;
    this.#online = config.game === null;
    this.#keyboard = new Keyboard(controls.keyboard);
    this.#gamepads = new Gamepads(controls.gamepad, view.say);
    this.#touch = new TouchPad(controls.buttons, () => this.#sendPads());
    this.#display = new Display();
    this.#help = new Help(controls, this.#keyboard, this.#gamepads, this.#helpNote());
    this.#save = new Save(config.saveName, view.say);

    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#keyUp(event));
    addEventListener("blur", () => this.#goAway());
    document.addEventListener("visibilitychange", () => document.hidden && this.#goAway());
    this.#wireBar();
  }

  ready(engine) {
    this.engine = engine;
    requestAnimationFrame((now) => this.#refresh(now));
    if (this.#online) {
      offerToJoin(this, { title: "Online game", text: "The first guest plays pad 2.\nLater ones watch." });
      setInterval(() => this.#playUnseen(), 250);
      return;
    }
    if (!this.#touch.shown) {
      view.say(this.#help.greeting());
    }
    const seed = this.#config.randomSeed ? crypto.getRandomValues(new Uint32Array(1))[0] : null;
    this.#running = this.loaded = true;
    engine.open(fromBase64(this.#config.game), seed, this.#save.read(engine));
  }

  join(socket, code) {
    this.engine.join(socket, code);
    socket.addEventListener("message", () => this.#playUnseen());
    this.#running = true;
  }

  joined(title, watching) {
    this.loaded = true;
    this.engine.dropPresses();
    view.setTitle(title);
    view.hidePanel();
    const keys = this.#touch.shown ? "" : `. ${this.#help.greeting()}`;
    view.say(watching ? "Both pads are taken, so you are watching" : `You play pad 2${keys}`);
  }

  status(text) {
    view.setStatus(text);
  }

  print(text) {
    console.log("%s", text);
  }

  save(file) {
    this.#save.keep(file);
  }

  pause(title = "Paused", text = "") {
    if (this.#running && !this.#online && !this.#paused) {
      this.#paused = true;
      view.showPanel({ title, text, button: "Play on", act: () => this.#resume() });
    }
  }

  end(title, text, alarm) {
    this.#running = false;
    view.setStatus("");
    if (this.#online && this.engine) {
      offerToJoin(this, { title, text, alarm, button: "Join again" });
    } else {
      view.showPanel({ title, text, alarm, button: "Restart", act: () => location.reload() });
    }
  }

  // run plays frames at once, in silence, as far as the game goes without a pause.
  run(frames) {
    for (let i = 0; i < frames && this.#playing; i++) {
      this.engine.step(true);
    }
    this.#display.draw(this.engine);
  }

  get #playing() {
    return this.#running && !this.#paused && (this.#online || !this.#help.isOpen);
  }

  #resume() {
    this.#paused = false;
    this.engine.dropPresses();
    view.hidePanel();
  }

  #refresh(now) {
    requestAnimationFrame((next) => this.#refresh(next));
    this.#lastRefresh = performance.now();
    if (this.#play(now) && this.loaded) {
      this.#display.draw(this.engine);
    }
  }

  // A hidden page gets no refreshes and few timers, but it does get messages, so an online game goes on by those.
  #playUnseen() {
    if (performance.now() - this.#lastRefresh > Player.HIDDEN_AFTER) {
      this.#play(performance.now());
    }
  }

  // play runs the frames that are due, and reports whether there were any.
  #play(now) {
    const due = this.#clock.due(now);
    const deadline = performance.now() + 2 * FRAME_TIME; // a slow machine slows the game, not the page
    this.#readGamepads();
    let frames = 0;
    for (; frames < due && this.#playing && performance.now() < deadline; frames++) {
      if (this.engine.step(false)) {
        this.#speaker.play(this.engine);
      }
    }
    return frames > 0;
  }

  #readGamepads() {
    const anyDown = () => this.#gamepadButtons.some(Boolean);
    const wasDown = anyDown();
    this.#gamepadButtons = this.#gamepads.read();
    this.#sendPads();
    if (this.#paused && wasDown && !anyDown() && document.hasFocus()) {
      this.#resume();
    }
  }

  #sendPads() {
    const [first, second] = this.#keyboard.read().map((keys, player) => keys | this.#gamepadButtons[player]);
    this.engine?.setPads(first | this.#touch.buttons, second);
    if (!this.#playing) {
      this.engine?.dropPresses();
    }
  }

  #goAway() {
    this.#keyboard.releaseAll();
    this.#touch.releaseAll();
    this.pause();
  }

  #keyDown(event) {
    const action = this.#config.controls.hotkeys[event.code];
    const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !this.#modifierIsButton();
    if (this.#help.takeKey(event.code)) {
      event.preventDefault();
    } else if (shortcut || (this.#help.isOpen && action !== "help")) {
      // The key is the browser's or the dialog's.
    } else if (action) {
      event.preventDefault();
      if (!event.repeat) {
        this.#act(action);
      }
    } else if (this.#running && this.#keyboard.uses(event.code) && !Player.#pressesFocusedButton(event)) {
      event.preventDefault();
      if (!event.repeat) {
        this.#gameKeyDown(event.code);
      }
    }
  }

  static #pressesFocusedButton({ code }) {
    return document.activeElement instanceof HTMLButtonElement && (code === "Space" || code === "Enter");
  }

  #modifierIsButton() {
    return this.#keyboard.keys.flat(2).some((code) => /^(Control|Alt|Meta)/.test(code));
  }

  // The key that ends a pause does nothing else.
  #gameKeyDown(code) {
    if (this.#paused) {
      this.#resume();
    } else {
      document.activeElement.blur();
      this.#keyboard.press(code);
      this.#sendPads();
    }
  }

  #keyUp(event) {
    this.#keyboard.release(event.code);
    if (event.key === "Meta") {
      this.#keyboard.releaseAll(); // macOS reports no release while Command is down
    }
    this.#sendPads();
  }

  #act(action) {
    if (action === "help") {
      this.#help.toggle();
    } else if (action === "mute") {
      this.#speaker.muted = !this.#speaker.muted;
      element("mute").setAttribute("aria-pressed", this.#speaker.muted);
    } else if (action === "full_screen") {
      const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
      change.catch(() => view.say("The browser does not allow full screen here"));
    } else if (this.#paused) {
      this.#resume();
    } else {
      this.pause();
    }
  }

  #wireBar() {
    const actions = { pause: "pause", mute: "mute", "full-screen": "full_screen", "show-help": "help" };
    for (const [id, action] of Object.entries(actions)) {
      element(id).onclick = () => {
        element(id).blur(); // or Space and Enter would press it again
        this.#act(action);
      };
    }
    element("pause").hidden = this.#online;
    element("full-screen").hidden = !document.fullscreenEnabled;
  }

  #helpNote() {
    if (this.#online) {
      return "Online, both columns and every gamepad work your own pad. The game does not pause, and nothing is saved here.";
    }
    return this.#config.saveName ? "The game's save is kept in this browser." : "This page keeps no save.";
  }
}
