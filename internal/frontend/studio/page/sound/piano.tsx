import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ToolButton } from "../ui/buttons";
import { useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { clamp, range } from "../ui/numbers";
import { HIGHEST_NOTE, noteName } from "./model";
import { releaseNote } from "./player";
import { octave } from "./state";

/** The two rows of keys, from C up, by their places on the keyboard. */
const LOWER_KEYS = "KeyZ KeyS KeyX KeyD KeyC KeyV KeyG KeyB KeyH KeyN KeyJ KeyM Comma KeyL Period Semicolon Slash".split(" ");
const UPPER_KEYS = "KeyQ Digit2 KeyW Digit3 KeyE KeyR Digit5 KeyT Digit6 KeyY Digit7 KeyU KeyI Digit9 KeyO Digit0 KeyP".split(" ");

const LOWEST_OCTAVE = 1;
const HIGHEST_OCTAVE = 7;
/** It shows an octave below the keys' notes, and ends on a C. */
const SHOWN_NOTES = 49;
const BLACK_KEYS = [1, 3, 6, 8, 10];

/** The note that is held, and the key or the mouse that holds it. */
const held = signal<{ note: number; by: string } | null>(null);

/** What each key types, where the browser tells it. */
const layout = signal<ReadonlyMap<string, string> | undefined>(undefined);
(globalThis.navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } })?.keyboard?.getLayoutMap().then(
  (map) => {
    layout.value = map;
  },
  () => {}, // the keys are then named as on a QWERTY keyboard
);

function keyLabel(semitone: number): string {
  const code = semitone < 12 ? LOWER_KEYS[semitone] : UPPER_KEYS[semitone - 12];
  return code ? (layout.value?.get(code) ?? code.slice(-1)).toUpperCase() : "";
}

function firstNote(): number {
  return 12 * (clamp(Math.round(octave.value), LOWEST_OCTAVE, HIGHEST_OCTAVE) + 1);
}

function shiftOctave(by: number): void {
  octave.value = clamp(octave.value + by, LOWEST_OCTAVE, HIGHEST_OCTAVE);
}

function release(by: string): void {
  if (held.value?.by === by) {
    held.value = null;
    releaseNote();
  }
}

interface Props {
  /** Plays a note. It should also write it, unless the key was pressed in the panel under the game. */
  strike(note: number, write: boolean): void;
  /** Has the first say on a key, and reports whether it has used it. */
  takeKey(event: KeyboardEvent): boolean;
}

/** Is the keyboard on the screen. While it is there, the computer's keys play it too. */
export function Piano(props: Props) {
  const latest = useRef(props);
  latest.current = props;
  const press = (note: number, by: string, write: boolean) => {
    if (note <= HIGHEST_NOTE) {
      held.value = { note, by };
      latest.current.strike(note, write);
    }
  };
  const play = ({ code, repeat }: KeyboardEvent, write: boolean) => {
    const upper = UPPER_KEYS.indexOf(code);
    const semitone = upper < 0 ? LOWER_KEYS.indexOf(code) : 12 + upper;
    const shift = { BracketLeft: -1, BracketRight: 1 }[code];
    if (shift) {
      shiftOctave(shift);
    } else if (semitone >= 0 && !repeat) {
      press(firstNote() + semitone, code, write);
    }
    return Boolean(shift) || semitone >= 0;
  };
  useLayoutEffect(() => {
    const listening = new AbortController();
    const keyDown = (event: KeyboardEvent) => {
      const target = event.target as HTMLElement;
      const isBeside = target.closest(".pane-side") !== null;
      const isForOthers =
        target.closest("dialog, .menu, select, input[type=number], input[type=text]") || (target.closest(".game-column") && !isBeside);
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isForOthers) {
        return;
      }
      if ((!isBeside && latest.current.takeKey(event)) || play(event, !isBeside)) {
        event.preventDefault();
      }
    };
    // The document hears of a key before the window, where the commands are.
    document.addEventListener("keydown", keyDown, listening);
    addEventListener("keyup", (event) => release(event.code), listening);
    addEventListener("pointerup", () => release("mouse"), listening);
    return () => listening.abort();
  }, []);
  useCommands("Piano", [
    { title: "Notes, by the keys' places", keys: ["Z to /", "Q to P"] },
    { title: "An octave down or up", keys: ["[", "]"] },
  ]);
  const first = firstNote();
  return (
    <div class="sound-piano">
      <div class="sound-octave">
        <ToolButton command={{ title: "Octave up", icon: icons.up, keys: "]", run: () => shiftOctave(1) }} />
        <span class="faint">Octave {first / 12 - 1}</span>
        <ToolButton command={{ title: "Octave down", icon: icons.down, keys: "[", run: () => shiftOctave(-1) }} />
      </div>
      <div class="sound-keys">
        {range(SHOWN_NOTES).map((index) => {
          const note = first - 12 + index;
          return (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              class={BLACK_KEYS.includes(note % 12) ? "black" : "white"}
              aria-label={noteName(note)}
              title={noteName(note)}
              aria-pressed={held.value?.note === note}
              disabled={note > HIGHEST_NOTE}
              onPointerDown={(event) => event.button === 0 && press(note, "mouse", true)}
            >
              <b>{keyLabel(note - first)}</b>
              {note % 12 === 0 && <small>{noteName(note)}</small>}
            </button>
          );
        })}
      </div>
    </div>
  );
}
