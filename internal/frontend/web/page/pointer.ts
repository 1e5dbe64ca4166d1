import type { Engine } from "./engine";
import { element } from "./view";

/** Pointer gives the console the mouse, or the first finger on the picture. A thumb on the touch pad does not count. */
export class Pointer {
  #engine: Engine;
  #canvas = element<HTMLCanvasElement>("screen");
  #enabled = false;
  /** The mouse or the finger that holds a button, if one does. */
  #owner: number | null = null;
  #x = 0;
  #y = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    const stage = element("stage");
    stage.onpointerdown = (event) => {
      if (this.#enabled && this.#owner === null) {
        this.#owner = event.pointerId;
        window.focus(); // a page inside another needs this, as the click itself is cancelled
        stage.setPointerCapture(event.pointerId);
        this.#follow(event);
      }
    };
    stage.onpointermove = (event) => this.#follow(event);
    stage.onpointerup = (event) => this.#follow(event);
    stage.onpointercancel = (event) => event.pointerId === this.#owner && this.release();
    // Or the right button opens a menu, the middle one scrolls, and a double click selects.
    for (const type of ["contextmenu", "mousedown"]) {
      stage.addEventListener(type, (event) => this.#enabled && event.preventDefault());
    }
  }

  enable(enabled: boolean): void {
    this.#enabled = enabled;
  }

  release(): void {
    this.#owner = null;
    this.#engine.setPointer(this.#x, this.#y, 0);
  }

  #follow(event: PointerEvent): void {
    const owns = event.pointerId === this.#owner;
    const hovers = this.#owner === null && event.pointerType !== "touch";
    if (!this.#enabled || !(owns || hovers)) {
      return;
    }
    const box = this.#canvas.getBoundingClientRect();
    this.#x = ((event.clientX - box.left) / box.width) * this.#canvas.width;
    this.#y = ((event.clientY - box.top) / box.height) * this.#canvas.height;
    if (owns && event.buttons !== 0) {
      this.#engine.setPointer(this.#x, this.#y, event.buttons); // a browser's first three bits are the console's
    } else {
      this.release();
    }
  }
}
