import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "./camera";
import { useCommands } from "./commands";
import { boundsOf, intersect, type Point, type Rect, type Size } from "./raster";
import { useSize } from "./size";

/** What a drag does. Points are in the picture's pixels, with fractions, and may lie outside it. */
export interface Stroke {
  move(at: Point, event: PointerEvent): void;
  end?(at: Point, event: PointerEvent): void;
}

/** What paint needs to know. */
export interface View {
  /** The whole pixels of the picture that can be seen. */
  visible: Rect;
  zoom: number;
  /** The width, in the picture's pixels, of a line that is one pixel of the display. */
  hairline: number;
}

interface Props {
  label: string;
  picture: Size;
  camera: Camera;
  cursor?: string;
  /** Draws in the picture's pixels, over checks. It runs after each render, and when a signal that it reads changes. */
  paint(context: CanvasRenderingContext2D, view: View): void;
  /** Takes a press of the left or the right button. */
  press(at: Point, event: PointerEvent): Stroke | undefined;
  /** Takes each move, also in a stroke, and null when the pointer leaves. */
  hover?(at: Point | null): void;
}

/** How far a wheel turns for one step of zoom. A pinch arrives as small turns. */
const WHEEL_STEP = 40;

/** Board shows a picture or a map to draw on. The wheel zooms, and the middle button or Space drags it. */
export function Board(props: Props) {
  const { label, picture, camera, paint } = props;
  const element = useRef<HTMLCanvasElement>(null);
  const room = useSize(element);
  const grabbing = useSignal(false);
  const stroke = useRef<Stroke | undefined>(undefined);
  const turned = useRef(0);

  useCommands("View", [
    { title: "Drag the view (or the middle button)", keys: "Space", run: () => (grabbing.value = true) },
    { title: "Zoom", keys: "Wheel" },
    { title: "Scroll", keys: ["Shift+Wheel", "Alt+Wheel"] },
  ]);
  useLayoutEffect(() => {
    const ended = new AbortController();
    const letGo = () => (grabbing.value = false);
    addEventListener("keyup", ({ key }) => key === " " && letGo(), ended);
    addEventListener("blur", letGo, ended);
    return () => ended.abort();
  }, []);
  useLayoutEffect(() => void (room.width > 0 && camera.resize(room, picture)), [camera, room]);
  useLayoutEffect(() => effect(() => draw(element.current as HTMLCanvasElement, room, picture, camera, paint)));

  const onBoard = (event: MouseEvent): Point => {
    const { left, top } = (element.current as HTMLCanvasElement).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const pan = (start: PointerEvent): Stroke => {
    let last = start;
    return {
      move(_, event) {
        camera.pan({ x: event.clientX - last.clientX, y: event.clientY - last.clientY }, picture);
        last = event;
      },
    };
  };
  const press = (event: PointerEvent) => {
    if (!stroke.current) {
      element.current?.focus();
      element.current?.setPointerCapture(event.pointerId);
      stroke.current = event.button === 1 || grabbing.value ? pan(event) : props.press(camera.toPicture(onBoard(event)), event);
    }
  };
  const move = (event: PointerEvent) => {
    const at = camera.toPicture(onBoard(event));
    props.hover?.(at);
    stroke.current?.move(at, event);
  };
  const release = (event: PointerEvent) => {
    const ended = stroke.current;
    stroke.current = undefined;
    ended?.end?.(camera.toPicture(onBoard(event)), event);
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    const { deltaX, deltaY } = event;
    if (event.shiftKey) {
      camera.pan({ x: -(deltaX || deltaY), y: 0 }, picture);
    } else if (event.altKey || (deltaX !== 0 && !event.ctrlKey)) {
      camera.pan({ x: -deltaX, y: -deltaY }, picture);
    } else {
      turned.current += deltaY;
      if (Math.abs(turned.current) >= WHEEL_STEP) {
        camera.step(-Math.sign(turned.current), onBoard(event));
        turned.current = 0;
      }
    }
  };

  return (
    <div class="board">
      <canvas
        ref={element}
        tabIndex={0}
        aria-label={label}
        data-zoom={camera.zoom.value}
        data-x={camera.origin.value.x}
        data-y={camera.origin.value.y}
        style={{ cursor: grabbing.value ? "grab" : (props.cursor ?? "crosshair") }}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onPointerLeave={() => props.hover?.(null)}
        onMouseDown={(event) => event.preventDefault()}
        onContextMenu={(event) => event.preventDefault()}
        onWheel={wheel}
      />
    </div>
  );
}

function draw(canvas: HTMLCanvasElement, room: Size, picture: Size, camera: Camera, paint: Props["paint"]): void {
  const zoom = camera.zoom.value;
  const { x, y } = camera.origin.value;
  const [width, height] = [room.width, room.height].map((size) => Math.round(size * devicePixelRatio));
  if (width === 0 || height === 0) {
    return; // Chromium makes no pattern for an empty canvas
  }
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const scale = zoom * devicePixelRatio;
  context.reset();
  context.imageSmoothingEnabled = scale < 1;
  context.translate(Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio));
  context.fillStyle = checks(context);
  context.fillRect(0, 0, picture.width * scale, picture.height * scale);
  context.scale(scale, scale);
  const seen = {
    x: Math.floor(-x / zoom),
    y: Math.floor(-y / zoom),
    width: Math.ceil(room.width / zoom) + 1,
    height: Math.ceil(room.height / zoom) + 1,
  };
  paint(context, { visible: intersect(seen, boundsOf(picture)), zoom, hairline: 1 / scale });
}

function checks(context: CanvasRenderingContext2D): CanvasPattern {
  const tile = new OffscreenCanvas(16, 16);
  const pen = tile.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = "#1a1a2f";
  pen.fillRect(0, 0, 16, 16);
  pen.fillStyle = "#23233c";
  pen.fillRect(0, 0, 8, 8);
  pen.fillRect(8, 8, 8, 8);
  return context.createPattern(tile, "repeat") as CanvasPattern;
}

/** Draws the lines between cells of this size, unless they would be too close to tell apart. */
export function drawGrid(context: CanvasRenderingContext2D, { visible, zoom, hairline }: View, cell: Size, colour: string): void {
  if (Math.min(cell.width, cell.height) * zoom < 6) {
    return;
  }
  context.fillStyle = colour;
  for (let x = Math.ceil(visible.x / cell.width) * cell.width; x <= visible.x + visible.width; x += cell.width) {
    context.fillRect(x, visible.y, hairline, visible.height);
  }
  for (let y = Math.ceil(visible.y / cell.height) * cell.height; y <= visible.y + visible.height; y += cell.height) {
    context.fillRect(visible.x, y, visible.width, hairline);
  }
}

/** Outlines a rectangle so that it shows on any colour. A selection is dashed. */
export function drawOutline(
  context: CanvasRenderingContext2D,
  { zoom }: View,
  { x, y, width, height }: Rect,
  { dashed = false, colour = "#fff" } = {},
): void {
  const line = 1 / zoom;
  const stroke = (style: string, lineWidth: number, dashes: number[]) => {
    Object.assign(context, { strokeStyle: style, lineWidth });
    context.setLineDash(dashes);
    context.strokeRect(x - line / 2, y - line / 2, width + line, height + line);
  };
  context.save();
  stroke("#000a", 3 * line, []);
  stroke(colour, line, dashed ? [4 * line, 4 * line] : []);
  context.restore();
}
