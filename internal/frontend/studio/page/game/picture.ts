import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../web/page/pointer";
import type { Bytes } from "../project/project";

export const PICTURE_BYTES = 4 * SCREEN_WIDTH * SCREEN_HEIGHT;

/** A whole multiple is taken if it fills at least this much of the room's width or height. */
const GOOD_FIT = 0.9;

/** Picture keeps the console's last picture, and shows it as sharply as its room allows. */
class Picture {
  /** The build that drew the picture, and when its first one was shown. */
  build = 0;
  buildShownAt = 0;

  #image = new ImageData(SCREEN_WIDTH, SCREEN_HEIGHT);
  #small = new OffscreenCanvas(SCREEN_WIDTH, SCREEN_HEIGHT).getContext("2d", { alpha: false }) as OffscreenCanvasRenderingContext2D;
  #context: CanvasRenderingContext2D | null = null;

  /** Null stands for the picture that is on show. */
  show(bytes: Bytes | null, build: number): void {
    if (bytes) {
      this.#image = new ImageData(new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, PICTURE_BYTES), SCREEN_WIDTH);
      this.#draw();
    }
    if (build !== this.build) {
      this.build = build;
      this.buildShownAt = performance.now();
    }
  }

  /** Returns a colour as #rrggbb. */
  pixel(x: number, y: number): string {
    const at = 4 * (y * SCREEN_WIDTH + x);
    return `#${Array.from(this.#image.data.subarray(at, at + 3), (part) => part.toString(16).padStart(2, "0")).join("")}`;
  }

  /** Shows the picture on a canvas, whose parent it sizes and centres in a room. Returns the function that ends that. */
  attach(canvas: HTMLCanvasElement, room: HTMLElement): () => void {
    this.#context = canvas.getContext("2d", { alpha: false });
    const fit = () => this.#fit(canvas, room);
    const observer = new ResizeObserver(fit);
    observer.observe(room);
    addEventListener("resize", fit); // zooming changes devicePixelRatio
    return () => {
      observer.disconnect();
      removeEventListener("resize", fit);
    };
  }

  #fit(canvas: HTMLCanvasElement, room: HTMLElement): void {
    const { width, height } = room.getBoundingClientRect();
    const density = devicePixelRatio;
    const most = Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT) * density;
    const whole = Math.floor(most + 1e-3);
    const isWhole = whole >= GOOD_FIT * most;
    const scale = isWhole ? whole : most;
    // Any other size is filtered down from the next whole one, which leaves all pixels alike and only their edges soft.
    const zoom = isWhole ? 1 : Math.ceil(most);
    Object.assign(canvas, { width: zoom * SCREEN_WIDTH, height: zoom * SCREEN_HEIGHT });
    canvas.style.imageRendering = isWhole ? "pixelated" : "auto";
    const margin = (space: number, size: number) => `${Math.max(0, Math.floor((space * density - size * scale) / 2)) / density}px`;
    Object.assign((canvas.parentElement as HTMLElement).style, {
      width: `${(SCREEN_WIDTH * scale) / density}px`,
      height: `${(SCREEN_HEIGHT * scale) / density}px`,
      left: margin(width, SCREEN_WIDTH),
      top: margin(height, SCREEN_HEIGHT),
    });
    this.#draw();
  }

  #draw(): void {
    const context = this.#context;
    if (context?.canvas.width === SCREEN_WIDTH) {
      context.putImageData(this.#image, 0, 0);
    } else if (context) {
      this.#small.putImageData(this.#image, 0, 0);
      context.imageSmoothingEnabled = false;
      context.drawImage(this.#small.canvas, 0, 0, context.canvas.width, context.canvas.height);
    }
  }
}

export const picture = new Picture();
