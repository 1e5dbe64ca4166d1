import { useRef } from "preact/hooks";
import { FRAMES_A_SECOND } from "../project/machine";
import { NumberField } from "../ui/fields";
import { clamp } from "../ui/numbers";
import { Section } from "../ui/panels";
import { followDrag, Slider, tint, WaveButtons } from "./controls";
import type { Instrument } from "./model";
import { playhead, playNote, releaseNote } from "./player";
import { edit, file, instrument, octave, setField } from "./state";

const MOST = 255;
/** How long a note that shows a change lasts, in milliseconds. */
const TRIAL_TIME = 700;
/** The part of the graph's width that the longest fade takes. */
const FADE_WIDTH = 0.9;

/** Plays the chosen instrument, unless the song is doing that. */
export function tryInstrument(): void {
  if (instrument.value && !playhead.value) {
    playNote(instrument.value, 12 * (octave.value + 1), TRIAL_TIME);
    releaseNote();
  }
}

/** Most fades are short, so time is drawn by its square root. */
function xOf(frames: number): number {
  return FADE_WIDTH * Math.sqrt(frames / MOST);
}

function Envelope({ volume, fade, sustain }: Instrument) {
  const drag = (start: PointerEvent) => {
    let movesStart: boolean | undefined;
    const move = (x: number, y: number) => {
      const level = Math.round(y * MOST);
      movesStart ??= x < (fade ? xOf(fade) / 2 : xOf(2));
      const change = movesStart ? { volume: level } : { sustain: level, fade: clamp(Math.round(MOST * (x / FADE_WIDTH) ** 2), 1, MOST) };
      edit("instruments", (instrument) => ({ ...instrument, ...change }), start);
    };
    followDrag(start, move, tryInstrument);
  };
  const last = fade ? sustain : volume;
  const points = Array.from({ length: fade + 1 }, (_, age) => `${xOf(age)},${MOST - volume - ((last - volume) * age) / (fade || 1)}`);
  const line = `${points.join(" ")} 1,${MOST - last}`;
  const handle = (x: number, level: number) => <i style={{ left: `${100 * x}%`, bottom: `${(100 * level) / MOST}%` }} />;
  return (
    <div class="sound-envelope">
      <div
        role="img"
        aria-label="Envelope"
        title="Drag the two points: the volume at the start, and where it fades to."
        onPointerDown={drag}
      >
        {[6, 30, 60, 120].map((frames) => (
          <small key={frames} style={{ left: `${100 * xOf(frames)}%` }}>
            {frames / FRAMES_A_SECOND} s
          </small>
        ))}
        <svg viewBox={`0 0 1 ${MOST}`} preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,${MOST} ${line} 1,${MOST}`} />
          <polyline points={line} />
        </svg>
        {handle(0, volume)}
        {handle(fade ? xOf(fade) : FADE_WIDTH, last)}
      </div>
    </div>
  );
}

export function InstrumentEditor({ instrument }: { instrument: Instrument }) {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const number = (field: Exclude<keyof Instrument, "name" | "wave">, label: string, min: number, max: number) => {
    const onChange = (value: number) => {
      setField("instruments", field, value);
      // A slider that is being dragged would start the note over and over.
      clearTimeout(timer.current);
      timer.current = setTimeout(tryInstrument, 80);
    };
    return { label, min, max, onChange, value: instrument[field] };
  };
  const index = file.value?.instruments.indexOf(instrument) ?? 0;
  return (
    <Section title={`Instrument ${index + 1}`} class={`sound-instrument grow ${tint(index)}`}>
      <div class="sound-instrument-head">
        <b class="clip">{instrument.name}</b>
        <WaveButtons
          wave={instrument.wave}
          onChange={(wave) => {
            setField("instruments", "wave", wave);
            tryInstrument();
          }}
        />
      </div>
      <div class="sound-shape">
        <Envelope {...instrument} />
        <div class="column">
          <NumberField {...number("volume", "Volume", 0, MOST)} />
          <NumberField {...number("fade", "Fade", 0, MOST)} />
          <NumberField {...number("sustain", "Sustain", 0, MOST)} />
        </div>
      </div>
      <div class="sound-sliders">
        <Slider {...number("vibrato", "Vibrato", 0, MOST)} />
        <Slider {...number("slide", "Slide", -1024, 1024)} step={4} />
        <Slider {...number("pan", "Pan", -128, 128)} />
        <Slider {...number("transpose", "Transpose", -60, 60)} />
      </div>
    </Section>
  );
}
