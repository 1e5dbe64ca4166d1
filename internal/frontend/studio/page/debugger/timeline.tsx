import { computed, effect, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { progress, status } from "../game/console";
import { FRAMES_A_SECOND } from "../project/machine";
import { Gap, ToolButtons } from "../ui/buttons";
import { type Command, useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { clamp } from "../ui/numbers";
import { useSize } from "../ui/size";
import { grouped } from "../ui/wording";
import { describeFrame, FILM_HEIGHT, fetchFilm, paintFilm } from "./film";
import { debuggerIcons } from "./icons";
import { goToFrame, wantedFrame } from "./moves";
import { marked } from "./profiling";
import { isRunning, moment, session, sideTab } from "./state";
import { limited, type Stretch, showing, timeOf, whole, zoomed } from "./stretch";

/** How far a wheel turns to double the zoom. */
const WHEEL_DOUBLING = 250;

/** It is null while the whole history is shown. */
const zoom = signal<Stretch | null>(null);
const start = computed(() => zoom.value?.start ?? progress.value.first);
const span = computed(() => (zoom.value ?? whole(progress.value)).span);
const present = computed(() => Math.min(wantedFrame.value ?? progress.value.frame, progress.value.last));
const hovered = signal<number | null>(null);

function stretchNow(): Stretch {
  return { start: start.peek(), span: span.peek() };
}

function setStretch(next: Stretch | null): void {
  zoom.value = next && next.span < whole(progress.peek()).span ? next : null;
}

function zoomBy(factor: number, around = present.peek()): void {
  setStretch(zoomed(stretchNow(), factor, around, progress.peek()));
}

effect(() => {
  void session.value;
  zoom.value = null;
});

effect(() => {
  const frame = present.value;
  const old = zoom.peek();
  zoom.value = old && showing(old, frame, progress.peek());
});

function goBy(frames: number): void {
  const { first, last } = progress.peek();
  goToFrame(clamp(present.peek() + frames, first, last + 1));
}

function timelineCommands(): { moves: Command[]; zooms: Command[]; others: Command[] } {
  const disabled = status.value.state === "empty";
  return {
    moves: [
      { title: "Go to the start", icon: debuggerIcons.first, keys: "Home", disabled, run: () => goBy(-Infinity) },
      { title: "One frame back", icon: icons.left, keys: "ArrowLeft", disabled, run: () => goBy(-1) },
      { title: "One frame on", icon: icons.right, keys: "ArrowRight", disabled, run: () => goBy(1) },
      { title: "Go to the latest moment", icon: debuggerIcons.last, keys: "End", disabled, run: () => goBy(Infinity) },
    ],
    zooms: [
      { title: "Zoom out", icon: icons.minus, keys: "-", disabled: !zoom.value, run: () => zoomBy(1 / 2) },
      { title: "Zoom in", icon: icons.plus, keys: ["+", "="], run: () => zoomBy(2) },
      { title: "Show the whole history", icon: icons.fit, keys: "0", disabled: !zoom.value, run: () => setStretch(null) },
    ],
    others: [
      { title: "One second back", keys: "Shift+ArrowLeft", disabled, run: () => goBy(-FRAMES_A_SECOND) },
      { title: "One second on", keys: "Shift+ArrowRight", disabled, run: () => goBy(FRAMES_A_SECOND) },
      { title: "Zoom", keys: "Wheel" },
      { title: "Scroll", keys: "Shift+Wheel" },
      { title: "Mark frames to profile", keys: "Shift+Drag" },
    ],
  };
}

export function Timeline() {
  const { moves, zooms, others } = timelineCommands();
  useCommands("Timeline", [...moves, ...zooms, ...others]);
  return (
    <section class="debug-timeline" aria-label="Timeline">
      <header class="row">
        <h3>Timeline</h3>
        <FrameText />
        <span class="debug-tools">
          <ToolButtons commands={moves} />
          <Gap />
          <ToolButtons commands={zooms} />
        </span>
      </header>
      <Track />
    </section>
  );
}

function FrameText() {
  if (isRunning.value && hovered.value === null) {
    return <span class="grow clip faint">Drag along the pictures to go back in time.</span>;
  }
  const frame = hovered.value ?? present.value;
  const { text, overran } = describeFrame(frame);
  return (
    <span class="grow clip">
      Frame {grouped(frame)} <span class="faint">at {timeOf(frame)}</span>
      <span class={overran ? "alarm" : "faint"}>{text && `: ${text}`}</span>
    </span>
  );
}

function leftOf(frame: number): string {
  return `${(100 * (frame - start.value)) / span.value}%`;
}

function Track() {
  const track = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(track);
  const strip = { start: start.value, span: span.value, width };
  const hasGame = width > 0 && status.value.state !== "empty";
  useEffect(() => void (hasGame && fetchFilm(strip)), [moment.value, strip.start, strip.span, width]);
  useLayoutEffect(
    () => effect(() => void (hasGame && paintFilm(canvas.current as HTMLCanvasElement, strip))),
    [hasGame, strip.start, strip.span, width],
  );

  const exactFrameAt = ({ clientX }: MouseEvent) => {
    const { left } = (track.current as HTMLElement).getBoundingClientRect();
    return start.peek() + (span.peek() * clamp(clientX - left, 0, width - 1)) / width;
  };
  const frameAt = (event: MouseEvent) => Math.min(Math.floor(exactFrameAt(event)), progress.peek().last + 1);
  const drag = useRef<((frame: number) => void) | null>(null);
  const press = (event: PointerEvent) => {
    if (event.button !== 0 || !hasGame) {
      return;
    }
    track.current?.setPointerCapture(event.pointerId);
    drag.current = event.shiftKey ? marking(frameAt(event)) : goToFrame;
    drag.current(frameAt(event));
  };
  const move = (event: PointerEvent) => {
    hovered.value = drag.current ? null : Math.min(frameAt(event), progress.peek().last);
    drag.current?.(frameAt(event));
  };
  const release = () => {
    drag.current = null;
    hovered.value = null;
  };
  const turn = (event: WheelEvent) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 16;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      const by = ((event.deltaX || event.deltaY) * unit * span.peek()) / width;
      setStretch(limited({ start: start.peek() + by, span: span.peek() }, progress.peek()));
    } else {
      zoomBy(2 ** ((-event.deltaY * unit) / WHEEL_DOUBLING), Math.min(exactFrameAt(event), progress.peek().last));
    }
  };
  const range = sideTab.value === "profile" && marked.value;
  return (
    <div
      ref={track}
      class="debug-track"
      style={{ height: `${FILM_HEIGHT}px` }}
      role="slider"
      tabIndex={0}
      aria-label="Frame"
      aria-valuemin={status.value.first}
      aria-valuemax={status.value.last}
      aria-valuenow={status.value.frame}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={release}
      onPointerLeave={release}
      onWheel={turn}
    >
      <canvas ref={canvas} />
      {range && <span class="debug-marked" style={{ left: leftOf(range.from), right: `calc(100% - ${leftOf(range.to)})` }} />}
      <Playhead />
    </div>
  );
}

/** Returns what a drag does that marks frames for the profile. */
function marking(anchor: number): (frame: number) => void {
  if (isRunning.peek()) {
    goToFrame(progress.peek().last + 1);
  }
  sideTab.value = "profile";
  return (frame) => {
    const { first, last } = progress.peek();
    const [from, to] = [Math.min(anchor, frame), Math.max(anchor, frame)].map((end) => clamp(end, first, last - 1));
    marked.value = { from, to: to + 1 };
  };
}

/** It alone is drawn again in each frame. */
function Playhead() {
  return <span class="debug-playhead" style={{ left: leftOf(present.value) }} />;
}
