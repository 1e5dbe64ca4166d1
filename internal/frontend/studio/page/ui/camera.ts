import { batch, signal } from "@preact/signals";
import type { Command } from "./commands";
import { icons } from "./icons";
import { clamp } from "./numbers";
import { boundsOf, type Point, type Rect, type Size } from "./raster";

const ZOOMS = [1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 28, 32, 40, 48, 64];
const MARGIN = 16;

/** Camera says which part of a picture a Board shows. Keep one for each file, outside the component. */
export class Camera {
  /** CSS pixels for each of the picture's. */
  readonly zoom = signal(1);
  /** Where the picture's corner lies on the board, in CSS pixels. */
  readonly origin = signal<Point>({ x: 0, y: 0 });
  #room: Size = { width: 0, height: 0 };
  /** What is kept in view as the board changes its size, until the user zooms or pans. */
  #fitted: Rect | null = null;
  #placed = false;

  /** The board calls it when it has a size. A new camera shows the whole picture. */
  resize(room: Size, picture: Size): void {
    this.#room = room;
    if (this.#fitted || !this.#placed) {
      this.fit(this.#fitted ?? boundsOf(picture));
    }
  }

  /** Shows a part of the picture as large as it can. It may be called before the board is there. */
  fit(part: Rect): void {
    const { width, height } = this.#room;
    const most = Math.min((width - 2 * MARGIN) / part.width, (height - 2 * MARGIN) / part.height);
    const zoom = ZOOMS.findLast((zoom) => zoom <= most) ?? ZOOMS[0];
    this.#place(zoom, width / 2 - (part.x + part.width / 2) * zoom, height / 2 - (part.y + part.height / 2) * zoom);
    this.#fitted = part;
  }

  /** Zooms in or out by steps, about a point of the board. */
  step(steps: number, about: Point = { x: this.#room.width / 2, y: this.#room.height / 2 }): void {
    const zoom = ZOOMS[clamp(ZOOMS.indexOf(this.zoom.peek()) + steps, 0, ZOOMS.length - 1)];
    const { x, y } = this.toPicture(about);
    this.#place(zoom, about.x - x * zoom, about.y - y * zoom);
  }

  /** Moves the picture, but never quite off the board. */
  pan(by: Point, picture: Size): void {
    const zoom = this.zoom.peek();
    const { x, y } = this.origin.peek();
    const within = (at: number, size: number, room: number) => clamp(at, 2 * MARGIN - size * zoom, room - 2 * MARGIN);
    this.#place(zoom, within(x + by.x, picture.width, this.#room.width), within(y + by.y, picture.height, this.#room.height));
  }

  toPicture(at: Point): Point {
    const { x, y } = this.origin.peek();
    return { x: (at.x - x) / this.zoom.peek(), y: (at.y - y) / this.zoom.peek() };
  }

  commands(picture: Size): Command[] {
    return [
      { title: "Zoom out", icon: icons.minus, keys: "-", run: () => this.step(-1) },
      { title: "Zoom in", icon: icons.plus, keys: ["+", "="], run: () => this.step(1) },
      { title: "Show all", icon: icons.fit, keys: "0", run: () => this.fit(boundsOf(picture)) },
    ];
  }

  #place(zoom: number, x: number, y: number): void {
    this.#fitted = null;
    this.#placed = true;
    batch(() => {
      this.zoom.value = zoom;
      this.origin.value = { x: Math.round(x), y: Math.round(y) };
    });
  }
}
