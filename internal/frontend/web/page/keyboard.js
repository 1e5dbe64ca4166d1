// Keyboard knows keys by position, and keeps the user's changes to them.
class Keyboard {
  static STORED = "kocka/keys";
  static VERSION = 1;

  #defaults;
  #held = new Set();

  // defaults[player][bit], like keys, lists values of KeyboardEvent.code.
  constructor(defaults) {
    this.#defaults = defaults;
    this.keys = structuredClone(this.#stored() ?? defaults);
  }

  #stored() {
    try {
      const { version, keys } = JSON.parse(storage.get(Keyboard.STORED));
      const isList = (codes) => codes.every((code) => typeof code === "string");
      const fits = (buttons, player) => keys[player].length === buttons.length && keys[player].every(isList);
      return version === Keyboard.VERSION && keys.length === this.#defaults.length && this.#defaults.every(fits) ? keys : null;
    } catch {
      return null;
    }
  }

  uses(code) {
    return this.keys.flat(2).includes(code);
  }

  press(code) {
    this.#held.add(code);
  }

  release(code) {
    this.#held.delete(code);
  }

  releaseAll() {
    this.#held.clear();
  }

  // read returns the buttons of both players.
  read() {
    const down = (code) => this.#held.has(code);
    return this.keys.map((buttons) => buttons.reduce((mask, codes, bit) => mask | (codes.some(down) << bit), 0));
  }

  // bind gives a key to one button, and takes it from any other.
  bind(player, bit, code) {
    this.keys = this.keys.map((buttons) => buttons.map((codes) => codes.filter((other) => other !== code)));
    this.keys[player][bit] = [code];
    storage.set(Keyboard.STORED, JSON.stringify({ version: Keyboard.VERSION, keys: this.keys }));
  }

  reset() {
    this.keys = structuredClone(this.#defaults);
    storage.remove(Keyboard.STORED);
  }
}
