import type { Engine } from "./engine";

export const SCREEN_WIDTH = 320;
export const SCREEN_HEIGHT = 180;

type Taker = Pick<Engine, "setPointer">;

/** Pointer gives the console the mouse, or the first finger on the picture. A thumb on the touch pad does not count. */
export class Pointer {
  #engine: Taker;
  #picture: HTMLElement;
  #enabled = false;
  /** The mouse or the finger that holds a button, if one does. */
  #owner: number | null = null;
  #x = 0;
  #y = 0;

  /** The stage is the room round the picture, where the pointer also counts. */
  constructor(engine: Taker, stage: HTMLElement, picture: HTMLElement) {
    this.#engine = engine;
    this.#picture = picture;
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
    const box = this.#picture.getBoundingClientRect();
    this.#x = ((event.clientX - box.left) / box.width) * SCREEN_WIDTH;
    this.#y = ((event.clientY - box.top) / box.height) * SCREEN_HEIGHT;
    if (owns && event.buttons !== 0) {
      this.#engine.setPointer(this.#x, this.#y, event.buttons); // a browser's first three bits are the console's
    } else {
      this.release();
    }
  }
}
