import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ToolButton } from "../ui/buttons";
import { followPointer } from "../ui/drag";
import { icons } from "../ui/icons";
import { showContextMenu } from "../ui/menu";
import { range } from "../ui/numbers";
import { holds } from "./cells";
import { tint } from "./controls";
import { area, cursor, following, hasSelection, moveTo, type Spot } from "./cursor";
import { clipboardCommands, noteCommands, writing } from "./entry";
import { type Cell, type Instrument, isPitch, NOTE_OFF, noteName, type Pattern, type Row, type SoundFile, VOICES } from "./model";
import { isSolo, muted, playingPosition, toggleMute, toggleSolo } from "./playback";
import { playhead } from "./player";
import { position } from "./state";

/** Gives the keys back to the pattern, or to the pane as a whole while an effect is on show. */
export function focusGrid(): void {
  (document.activeElement as HTMLElement | null)?.blur();
  document.querySelector<HTMLElement>(".sound-grid")?.focus();
}

function spotAt({ clientX, clientY }: MouseEvent): Spot | undefined {
  const field = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-spot]");
  const [row, voice, index] = field?.dataset.spot?.split(" ").map(Number) ?? [];
  return field ? { row, voice, field: index } : undefined;
}

function press(start: PointerEvent): void {
  const spot = spotAt(start);
  if (!spot || (start.button !== 0 && holds(area.value, spot.row, spot.voice))) {
    return;
  }
  moveTo(spot, start.shiftKey);
  if (start.button === 0) {
    followPointer(start, (event) => {
      const to = spotAt(event);
      if (to && (to.row !== cursor.value.row || to.voice !== cursor.value.voice)) {
        moveTo(to, true);
      }
    });
  }
}

/** After the last voice, Tab leaves the grid as usual. */
function tab(event: KeyboardEvent): void {
  const voice = cursor.value.voice + (event.shiftKey ? -1 : 1);
  if (event.key === "Tab" && voice >= 0 && voice < VOICES) {
    event.preventDefault();
    moveTo({ voice, field: 0 });
  }
}

export function Grid({ file, pattern, beat }: { file: SoundFile; pattern: Pattern; beat: number }) {
  const grid = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => grid.current?.focus(), []);
  const { row, voice } = cursor.value;
  useLayoutEffect(() => grid.current?.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" }), [row, voice]);
  return (
    <div
      ref={grid}
      class={writing.value ? "sound-grid mono writing" : "sound-grid mono"}
      role="application"
      aria-label="Notes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys, as an editor does
      tabIndex={0}
      onKeyDown={tab}
      onPointerDown={press}
      onContextMenu={(event) => showContextMenu(event, [...clipboardCommands(), "-", ...noteCommands()])}
    >
      <Voices />
      <div class="sound-rows">
        <Playhead />
        {pattern.rows.map((row, index) => (
          <GridRow key={index} row={row} index={index} beat={beat} instruments={file.instruments} />
        ))}
      </div>
    </div>
  );
}

function Voices() {
  return (
    <div class="sound-row sound-voices">
      <span class="number" />
      {range(VOICES).map((voice) => (
        <div key={voice} class="sound-cell">
          <span class={muted.value[voice] ? "grow muted" : "grow"}>Voice {voice}</span>
          <ToolButton
            command={{
              title: `Mute voice ${voice}`,
              icon: muted.value[voice] ? icons.muted : icons.sound,
              pressed: muted.value[voice],
              run: () => toggleMute(voice),
            }}
          />
          <ToolButton
            command={{
              title: `Solo voice ${voice}`,
              icon: "M2.5 12V8.5a5.5 5.5 0 0 1 11 0V12M2.5 9.5h2.5v4H2.5zM11 9.5h2.5v4H11z",
              pressed: isSolo(voice),
              run: () => toggleSolo(voice),
            }}
          />
        </div>
      ))}
    </div>
  );
}

function Playhead() {
  const line = useRef<HTMLDivElement>(null);
  const row = playingPosition.value === position.value ? playhead.value?.row : undefined;
  useLayoutEffect(() => {
    if (following.value) {
      line.current?.scrollIntoView({ block: "center" });
    }
  });
  return row === undefined ? null : <div ref={line} class="sound-playhead" data-row={row} style={{ "--row": row }} />;
}

function fieldTexts({ note, instrument, volume }: Cell): string[] {
  return [isPitch(note) ? noteName(note) : note === NOTE_OFF ? "off" : "", instrument ?? "", String(volume ?? "")];
}

/** It is drawn again only if its cells change, or if it has the cursor or a part of the selection. */
function GridRow({ row, index, beat, instruments }: { row: Row; index: number; beat: number; instruments: readonly Instrument[] }) {
  const spot = useComputed(() => (cursor.value.row === index ? cursor.value : undefined)).value;
  const selection = useComputed(() => (hasSelection.value && holds(area.value, index, area.value.left) ? area.value : undefined)).value;
  const stress = index % (4 * beat) === 0 ? "bar" : index % beat === 0 ? "beat" : "";
  const comment = [...(row.comment?.above ?? []), row.comment?.beside ?? ""].join("\n").trim();
  return (
    <div class={`sound-row ${stress} ${spot ? "current" : ""}`}>
      <span class={comment ? "number commented" : "number"} title={comment || undefined}>
        {index}
      </span>
      {row.cells.map((cell, voice) => {
        const selected = selection && holds(selection, index, voice) ? "selected" : "";
        const colour = cell.instrument ? tint(instruments.findIndex(({ name }) => name === cell.instrument)) : "";
        return (
          <div key={voice} class={`sound-cell ${colour} ${selected} ${muted.value[voice] ? "muted" : ""}`}>
            {fieldTexts(cell).map((text, field) => (
              <span
                key={field}
                class={spot?.voice === voice && spot.field === field ? "cursor" : undefined}
                data-spot={`${index} ${voice} ${field}`}
              >
                {text || null}
              </span>
            ))}
          </div>
        );
      })}
    </div>
  );
}
