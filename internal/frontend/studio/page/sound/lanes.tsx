// An effect's pitch and volume as bars to draw on, and its wave. All three share their time axis.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { range } from "../ui/numbers";
import { notifyFailure } from "../ui/overlays";
import { followDrag, tint } from "./controls";
import { type Effect, HIGHEST_NOTE, LOWEST_NOTE, nearestNote, noteName, type Step, WAVES } from "./model";
import { type Outline, soundTools } from "./service";
import { chooseStep, chosenStep, drawSteps, tryEffect } from "./steps";

const NOTE_COUNT = HIGHEST_NOTE - LOWEST_NOTE + 1;
const MOST_VOLUME = 255;
/** A little more than the highest sample of one voice. */
const PEAK = 8400;

/** What a lane shows of a step. Heights go from 0 to 1. */
interface Scale {
  field: "note" | "volume";
  heightOf(value: number): number;
  valueAt(height: number): number;
  /** Returns the value at which a step ends. */
  endOf(step: Step, next: Step | undefined): number;
  marks: [value: number, label: string][];
}

export const PITCH: Scale = {
  field: "note",
  heightOf: (note) => (note - LOWEST_NOTE + 0.5) / NOTE_COUNT,
  valueAt: (height) => nearestNote(LOWEST_NOTE - 0.5 + height * NOTE_COUNT),
  endOf: (step, next) => (step.glide && next ? next.note : step.note),
  marks: range(8).map((octave) => [24 + 12 * octave, noteName(24 + 12 * octave)]),
};

export const VOLUME: Scale = {
  field: "volume",
  heightOf: (volume) => volume / MOST_VOLUME,
  valueAt: (height) => Math.round(height * MOST_VOLUME),
  endOf: (step) => (step.fade ? 0 : step.volume),
  marks: [64, 128, 192].map((volume) => [volume, String(volume)]),
};

/** Returns when each step starts, and then when the last one ends, from 0 to 1. */
function edgesOf(steps: readonly Step[]): number[] {
  const times = [0];
  for (const { frames } of steps) {
    times.push(times[times.length - 1] + frames);
  }
  return times.map((time) => time / times[steps.length]);
}

function Frame({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class={`sound-lane ${label.toLowerCase()}`}>
      <h3>{label}</h3>
      {children}
    </div>
  );
}

export function Lane({ label, scale, steps }: { label: string; scale: Scale; steps: readonly Step[] }) {
  const edges = edgesOf(steps);
  const draw = (start: PointerEvent) => {
    let last: { index: number; height: number } | undefined;
    const move = (x: number, height: number) => {
      const index = edges.slice(0, -1).findLastIndex((edge) => edge <= x);
      const from = last ?? { index, height };
      // A quick stroke passes over steps, which get the line between its two points.
      const change = (step: Step, i: number) => {
        const part = index === from.index ? Number(i === index) : (i - from.index) / (index - from.index);
        return part > 0 && part <= 1 ? { ...step, [scale.field]: scale.valueAt(from.height + part * (height - from.height)) } : step;
      };
      last = { index, height };
      chooseStep(index);
      drawSteps((steps) => steps.map(change), start);
    };
    followDrag(start, move, tryEffect);
  };
  const chosen = chosenStep.value;
  const y = (value: number) => 1 - scale.heightOf(value);
  return (
    <Frame label={label}>
      <div role="img" aria-label={`${label} curve`} onPointerDown={draw}>
        {scale.marks.map(([value, text]) => (
          <small key={value} style={{ top: `${100 * y(value)}%` }}>
            <span>{text}</span>
          </small>
        ))}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <rect class="chosen" x={edges[chosen]} width={edges[chosen + 1] - edges[chosen]} height={1} />
          {steps.map((step, i) => {
            const top = `${edges[i]},${y(step[scale.field])} ${edges[i + 1]},${y(scale.endOf(step, steps[i + 1]))}`;
            return (
              <g key={i} class={`${tint(WAVES.indexOf(step.wave))} ${step.volume === 0 ? "muted" : ""}`}>
                <polygon points={`${edges[i]},1 ${top} ${edges[i + 1]},1`} />
                <polyline points={top} />
              </g>
            );
          })}
        </svg>
      </div>
    </Frame>
  );
}

export function WaveLane({ effect }: { effect: Effect }) {
  const outline = useSignal<Outline | undefined>(undefined);
  useEffect(() => {
    // In a stroke, the worker is asked only when the mouse rests.
    const timer = setTimeout(() => {
      soundTools.call("sound.outline", effect).then((answer) => {
        outline.value = answer;
      }, notifyFailure);
    }, 40);
    return () => clearTimeout(timer);
  }, [effect, outline]);
  const { lows = [], highs = [] } = outline.value ?? {};
  return (
    <Frame label="Wave">
      <div role="img" aria-label="Waveform">
        <svg viewBox={`0 ${-PEAK} ${Math.max(1, lows.length)} ${2 * PEAK}`} preserveAspectRatio="none" aria-hidden="true">
          <polyline points={lows.map((low, x) => `${x},${-low} ${x + 0.5},${-highs[x]}`).join(" ")} />
        </svg>
      </div>
    </Frame>
  );
}
