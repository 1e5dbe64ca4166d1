import type { Signal } from "@preact/signals";
import { followPointer } from "./drag";
import { clamp } from "./numbers";

interface Props {
  label: string;
  /** The width or height in pixels of the part that it sizes. */
  size: Signal<number>;
  /** The way to drag it to make that part larger. */
  grows: "left" | "right" | "up" | "down";
  least: number;
  /** A size near a multiple of this becomes that multiple. */
  snap?: number;
}

const SNAP_REACH = 14;
const KEY_STEP = 16;
/** What the other parts keep. */
const LEAST_REST = 120;

/** Is the line between two parts, which can be dragged. */
export function Splitter({ label, size, grows, least, snap = 1 }: Props) {
  const upright = grows === "left" || grows === "right";
  const sign = grows === "left" || grows === "up" ? -1 : 1;
  const resize = (line: HTMLElement, wanted: number) => {
    const parent = line.parentElement as HTMLElement;
    const nearest = Math.round(wanted / snap) * snap;
    const most = (upright ? parent.clientWidth : parent.clientHeight) - LEAST_REST;
    size.value = Math.round(clamp(Math.abs(nearest - wanted) < SNAP_REACH ? nearest : wanted, least, most));
  };
  const drag = (start: PointerEvent) => {
    const line = start.currentTarget as HTMLElement;
    const before = size.value;
    start.preventDefault();
    followPointer(start, (event) =>
      resize(line, before + sign * (upright ? event.clientX - start.clientX : event.clientY - start.clientY)),
    );
  };
  const nudge = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (step) {
      event.preventDefault();
      resize(event.currentTarget as HTMLElement, size.value + sign * step * KEY_STEP);
    }
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={upright ? "vertical" : "horizontal"}
      aria-valuenow={size.value}
      onPointerDown={drag}
      onKeyDown={nudge}
    />
  );
}
