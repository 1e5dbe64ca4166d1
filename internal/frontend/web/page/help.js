// Help is the dialog that lists the controls, and in which keys are changed.
class Help {
  static ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

  #dialog = element("help");
  #controls;
  #keyboard;
  #gamepads;
  // What is printed on each key, where the browser tells.
  #layout = new Map();
  // The player and the bit of the button that waits for its key.
  #listening = null;

  constructor(controls, keyboard, gamepads, note) {
    this.#controls = controls;
    this.#keyboard = keyboard;
    this.#gamepads = gamepads;
    element("help-note").textContent = note;
    element("reset-keys").onclick = () => {
      keyboard.reset();
      this.#listen(null);
    };
    this.#dialog.onclose = () => document.activeElement.blur();
    navigator.keyboard?.getLayoutMap?.().then((layout) => (this.#layout = layout), () => {});
  }

  get isOpen() {
    return this.#dialog.open;
  }

  // greeting names the keys of the buttons that a cartridge is most likely to ask for, as "press A" does not mean the A key.
  greeting() {
    const parts = ["A", "B", "START"].flatMap((button) => {
      const [code] = this.#keyboard.keys[0][this.#controls.buttons.indexOf(button)];
      return code ? [`${this.#name(code)} is button ${button}`] : [];
    });
    return [...parts, "F1 lists the keys"].join(", ");
  }

  toggle() {
    if (this.isOpen) {
      this.#dialog.close();
    } else {
      this.#listen(null);
      this.#dialog.showModal();
      this.#dialog.scrollTop = 0;
    }
  }

  // takeKey gives a key to the button that waits for one, and reports whether there was one.
  takeKey(code) {
    const target = this.#listening;
    if (!this.isOpen || !target) {
      return false;
    }
    if (code && !(code in this.#controls.hotkeys)) {
      this.#keyboard.bind(target.player, target.bit, code);
    }
    this.#listen(null);
    return true;
  }

  #listen(target) {
    this.#listening = target;
    element("keys").replaceChildren(...this.#controls.buttons.map((name, bit) => this.#row(name, bit)));
  }

  #row(name, bit) {
    const row = document.createElement("tr");
    row.appendChild(document.createElement("th")).textContent = name;
    this.#keyboard.keys.forEach((buttons, player) => {
      const listening = this.#listening?.player === player && this.#listening.bit === bit;
      const key = row.insertCell().appendChild(document.createElement("button"));
      const names = new Set(buttons[bit].map((code) => this.#name(code)));
      key.textContent = listening ? "press a key" : [...names].join(", ") || "none";
      key.classList.toggle("listening", listening);
      key.onclick = () => this.#listen({ player, bit });
    });
    row.insertCell().textContent = this.#gamepads.describe(bit);
    return row;
  }

  #name(code) {
    const printed = Help.ARROWS[code] ?? this.#layout.get(code)?.toUpperCase();
    return printed ?? code.replace(/^(?:Key|Digit)|^(Shift|Control|Alt|Meta)(?:Left|Right)$/, "$1");
  }
}
