// Gamepads reads whatever pads are plugged in. A pad keeps its player until it is pulled out.
class Gamepads {
  // Inputs from this number on are stick directions: left, right, up, down of each stick.
  static FIRST_STICK_INPUT = 17;
  static STICK_THRESHOLD = 0.5;
  static NAMES = [
    "Bottom", "Right", "Left", "Top", "Left shoulder", "Right shoulder", "trigger", "trigger",
    "Back", "Start", "stick press", "stick press", "D-pad", "D-pad", "D-pad", "D-pad",
  ];

  #bindings;
  #say;
  // The index of each player's pad.
  #seats = [null, null];

  constructor(bindings, say) {
    this.#bindings = bindings;
    this.#say = say;
  }

  // describe names a button's inputs for the help.
  describe(bit) {
    const name = (input) => (Gamepads.NAMES[input] ?? "stick") + (input < 4 ? " face button" : "");
    return this.#bindings[bit].map(name).join(", ");
  }

  // read returns the buttons of both players.
  read() {
    const pads = Gamepads.#connected();
    this.#seats = this.#seats.map((index) => (pads.has(index) ? index : null));
    for (const index of pads.keys()) {
      const free = this.#seats.indexOf(null);
      if (free >= 0 && !this.#seats.includes(index)) {
        this.#seats[free] = index;
        this.#say(`Gamepad ${free + 1} is connected`);
      }
    }
    return this.#seats.map((index) => (index === null ? 0 : this.#buttons(pads.get(index))));
  }

  #buttons(pad) {
    const down = (input) => Gamepads.#isDown(pad, input);
    return this.#bindings.reduce((mask, inputs, bit) => mask | (inputs.some(down) << bit), 0);
  }

  static #connected() {
    try {
      return new Map([...navigator.getGamepads()].filter((pad) => pad?.connected).map((pad) => [pad.index, pad]));
    } catch {
      return new Map(); // the browser, or the page round this one, allows none
    }
  }

  static #isDown(pad, input) {
    const direction = input - Gamepads.FIRST_STICK_INPUT;
    if (direction < 0) {
      return pad.buttons[input]?.pressed ?? false;
    }
    return (pad.axes[direction >> 1] ?? 0) * (direction & 1 ? 1 : -1) > Gamepads.STICK_THRESHOLD;
  }
}
