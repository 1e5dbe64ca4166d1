// TouchPad is the pad on a touch screen. Each finger stays with the group of
// controls where it came down, and may slide within it.
class TouchPad {
  // Of the cross's width.
  static DEAD_ZONE = 0.08;
  // A direction counts within 60 degrees, so a diagonal is half as wide as a straight one.
  static DIRECTION_COSINE = 0.5;
  // A button is hit from this many pixels outside it.
  static REACH = 28;

  buttons = 0;

  #names;
  #changed;
  #fingers = new Map();

  constructor(names, changed) {
    this.#names = names;
    this.#changed = changed;
    this.show(matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.show(true));
    for (const group of document.querySelectorAll(".controls")) {
      group.onpointerdown = (event) => this.#land(group, event);
      group.onpointermove = (event) => this.#move(event);
      group.onpointerup = group.onpointercancel = (event) => this.#lift(event);
      // Or a long press opens a menu, and two quick ones zoom.
      group.oncontextmenu = (event) => event.preventDefault();
      group.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }
  }

  get shown() {
    return document.body.classList.contains("touch");
  }

  show(shown) {
    document.body.classList.toggle("touch", shown);
  }

  releaseAll() {
    this.#fingers.clear();
    this.#update();
  }

  #land(group, event) {
    group.setPointerCapture(event.pointerId);
    const dpad = group.querySelector("#dpad");
    const targets = [...group.querySelectorAll("[data-button]")].filter((target) => !dpad?.contains(target));
    const onDpad = dpad && TouchPad.#distance(dpad, event) < Math.min(...targets.map((target) => TouchPad.#distance(target, event)));
    const read = onDpad ? (at) => TouchPad.#directions(dpad, at) : (at) => TouchPad.#nearest(targets, at);
    this.#fingers.set(event.pointerId, { read, down: read(event) });
    this.#update();
  }

  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (finger) {
      finger.down = finger.read(event);
      this.#update();
    }
  }

  #lift(event) {
    this.#fingers.delete(event.pointerId);
    this.#update();
  }

  #update() {
    const down = new Set([...this.#fingers.values()].flatMap((finger) => finger.down));
    for (const target of document.querySelectorAll("[data-button]")) {
      target.classList.toggle("down", down.has(target.dataset.button));
    }
    const buttons = this.#names.reduce((mask, name, bit) => mask | (down.has(name) << bit), 0);
    if (buttons & ~this.buttons && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(8);
    }
    this.buttons = buttons;
    this.#changed();
  }

  static #directions(dpad, { clientX, clientY }) {
    const box = dpad.getBoundingClientRect();
    const x = (clientX - box.left) / box.width - 0.5;
    const y = (clientY - box.top) / box.height - 0.5;
    const length = Math.hypot(x, y);
    const along = Object.entries({ UP: -y, DOWN: y, LEFT: -x, RIGHT: x });
    return along.filter(([, part]) => length > TouchPad.DEAD_ZONE && part / length > TouchPad.DIRECTION_COSINE).map(([name]) => name);
  }

  static #nearest(targets, at) {
    const [best] = [...targets].sort((a, b) => TouchPad.#distance(a, at) - TouchPad.#distance(b, at));
    return TouchPad.#distance(best, at) <= TouchPad.REACH ? [best.dataset.button] : [];
  }

  // distance takes a target as a box with round ends, and is negative inside it.
  static #distance(target, { clientX, clientY }) {
    const box = target.getBoundingClientRect();
    const radius = box.height / 2;
    const x = Math.max(0, box.left + radius - clientX, clientX - (box.right - radius));
    return Math.hypot(x, clientY - box.top - radius) - radius;
  }
}
