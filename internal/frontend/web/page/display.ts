import type { Engine } from "./engine";
import { element } from "./view";

/** Display keeps the canvas as large and as sharp as its room allows. */
export class Display {
  #canvas = element<HTMLCanvasElement>("screen");
  #context = this.#canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  #image = this.#context.createImageData(this.#canvas.width, this.#canvas.height);

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(element("stage"));
    addEventListener("resize", () => this.#fit()); // zooming changes devicePixelRatio
    this.#fit();
  }

  draw(engine: Engine): void {
    if (engine.draw(this.#image.data)) {
      this.#context.putImageData(this.#image, 0, 0);
    }
  }

  #fit(): void {
    const { width, height } = this.#canvas;
    const density = devicePixelRatio;
    const touch = document.body.classList.contains("touch");

    // A console pixel is a whole number of device pixels, except on a phone, where room is short and the odd one cannot be seen.
    const room = element("stage").getBoundingClientRect();
    const most = Math.min(room.width / width, room.height / height) * density + 1e-3;
    const scale = most < 1 || (touch && density >= 2) ? most : Math.floor(most);
    const margin = (space: number, size: number) => `${Math.max(0, Math.floor((space * density - size * scale) / 2)) / density}px`;
    Object.assign(this.#canvas.style, {
      width: `${(width * scale) / density}px`,
      height: `${(height * scale) / density}px`,
      left: margin(room.width, width),
      top: margin(room.height, height),
    });
  }
}
