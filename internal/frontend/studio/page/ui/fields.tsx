import type { ComponentChildren } from "preact";
import { clamp } from "./numbers";

/** Puts a label before a control. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface Edits<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/**
 * Reports each change that leaves a whole number within the limits, and shows the value again when it loses the focus.
 * With whenDone it reports only the finished number, for where the 6 on the way to 64 would cut something off.
 */
export function NumberField({
  label,
  value,
  onChange,
  min,
  max,
  whenDone,
}: Edits<number> & { min: number; max: number; whenDone?: boolean }) {
  const finish = (input: HTMLInputElement) => {
    input.valueAsNumber = Number.isNaN(input.valueAsNumber) ? value : clamp(Math.round(input.valueAsNumber), min, max);
    onChange(input.valueAsNumber);
  };
  return (
    <Field label={label}>
      <input
        type="number"
        aria-label={label}
        required
        min={min}
        max={max}
        ref={(input) => void (input && input !== document.activeElement && Object.assign(input, { value }))}
        onInput={({ currentTarget: input }) => !whenDone && input.validity.valid && onChange(input.valueAsNumber)}
        onChange={(event) => whenDone && finish(event.currentTarget)}
        onBlur={({ currentTarget: input }) => Object.assign(input, { value })}
      />
    </Field>
  );
}

/** Reports each keystroke. */
export function TextField({ label, value, onChange, placeholder }: Edits<string> & { placeholder?: string }) {
  return (
    <Field label={label}>
      <input
        type="text"
        aria-label={label}
        spellcheck={false}
        autocomplete="off"
        placeholder={placeholder}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Field>
  );
}

export function Checkbox({ label, value, onChange }: Edits<boolean>) {
  return (
    <label class="field">
      <input type="checkbox" aria-label={label} checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Select<T>({ label, value, onChange, choices }: Edits<T> & { choices: readonly (readonly [value: T, title: string])[] }) {
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex][0])}
      >
        {choices.map(([, title], index) => (
          <option key={title} value={index}>
            {title}
          </option>
        ))}
      </select>
    </Field>
  );
}
