import { element } from "./view";

/** Display keeps a canvas as large and as sharp as its room allows. */
export class Display {
  #canvas: HTMLCanvasElement;
  #room: HTMLElement;
  #context: CanvasRenderingContext2D;
  #image: ImageData;
  #fill: (pixels: Uint8ClampedArray) => boolean;

  /** Fill gives the picture, and reports whether there is one. */
  constructor(id: string, fill: (pixels: Uint8ClampedArray) => boolean) {
    this.#canvas = element(id);
    this.#room = this.#canvas.parentElement as HTMLElement;
    this.#context = this.#canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    this.#image = this.#context.createImageData(this.#canvas.width, this.#canvas.height);
    this.#fill = fill;
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#room);
    addEventListener("resize", () => this.#fit()); // zooming changes devicePixelRatio
    this.#fit();
  }

  draw(): void {
    if (this.#fill(this.#image.data)) {
      this.#context.putImageData(this.#image, 0, 0);
    }
  }

  #fit(): void {
    const { width, height } = this.#canvas;
    const density = devicePixelRatio;
    const touch = document.body.classList.contains("touch");

    // A console pixel is a whole number of device pixels, except on a phone, where room is short and the odd one cannot be seen.
    const room = this.#room.getBoundingClientRect();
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
