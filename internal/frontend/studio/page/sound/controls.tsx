// The pane's own small controls.

import { ToolButtons } from "../ui/buttons";
import { followPointer } from "../ui/drag";
import { clamp } from "../ui/numbers";
import { WAVES, type Wave } from "./model";

const WAVE_LOOKS: Record<Wave, [title: string, icon: string]> = {
  square: ["Square", "M1.5 12V4H8v8h6.5V4"],
  pulse25: ["Pulse, 25%", "M1.5 12V4h3.5v8h9.5V4"],
  pulse12: ["Pulse, 12%", "M1.5 12H4V4h2.4v8h8.1"],
  pulse6: ["Pulse, 6%", "M1.5 12H5V4v8h9.5"],
  triangle: ["Triangle", "M1.5 8l3.2-4.5 6.6 9L14.5 8"],
  saw: ["Saw", "M1.5 12 8 4v8l6.5-8v8"],
  noise: ["Noise", "M1.5 8 3 5l1.3 7L6 3l1.4 7.5L9 6l1.3 7L12 4l1.2 6 1.3-2"],
};

export const WAVE_CHOICES = WAVES.map((wave) => [wave, WAVE_LOOKS[wave][0]] as const);

/** Returns the class that gives an instrument or a wave its colour. */
export function tint(index: number): string {
  return `tint-${index % WAVES.length}`;
}

export function WaveButtons({ wave, onChange }: { wave: Wave | undefined; onChange(wave: Wave): void }) {
  const commands = WAVES.map((each) => {
    const [title, icon] = WAVE_LOOKS[each];
    return { title, icon, pressed: each === wave, run: () => onChange(each) };
  });
  return (
    <span class="sound-waves">
      <ToolButtons commands={commands} />
    </span>
  );
}

interface NumberEdit {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

/** A double click sets it to 0. */
export function Slider({ label, value, min, max, onChange, step = 1 }: NumberEdit & { step?: number }) {
  return (
    <label class="field sound-slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        min={Math.min(min, value)}
        max={Math.max(max, value)}
        step={step}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        onDblClick={() => onChange(0)}
      />
      <output class="mono">{value}</output>
    </label>
  );
}

/** Follows the main button from a press to its release. Places go from 0 to 1, rightward and upward, within the element. */
export function followDrag(start: PointerEvent, move: (x: number, y: number) => void, end?: () => void): void {
  const element = start.currentTarget as HTMLElement;
  const report = (event: PointerEvent) => {
    const box = element.getBoundingClientRect();
    move(clamp((event.clientX - box.left) / box.width, 0, 1), clamp((box.bottom - event.clientY) / box.height, 0, 1));
  };
  if (start.button === 0) {
    followPointer(start, report, end);
    report(start);
  }
}
