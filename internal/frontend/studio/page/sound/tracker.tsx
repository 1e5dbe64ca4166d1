import { useLayoutEffect } from "preact/hooks";
import { Gap, ToolButton, ToolButtons, Toolbar } from "../ui/buttons";
import { setter, toggle, useCommands } from "../ui/commands";
import { NumberField, Select } from "../ui/fields";
import { icons } from "../ui/icons";
import { Menu } from "../ui/menu";
import { StatusLine } from "../ui/panels";
import { resized } from "./cells";
import { cursor, FIELDS } from "./cursor";
import {
  clipboardCommands,
  enterDigit,
  enterNote,
  enterNoteOff,
  entryStep,
  keyCommands,
  noteCommands,
  steer,
  trying,
  writing,
} from "./entry";
import { focusGrid, Grid } from "./grid";
import { MOST_LINES, type Pattern, type Song, type SoundFile, songSeconds } from "./model";
import { Order, patternCommands } from "./order";
import { Piano } from "./piano";
import { playCommands, usePlayback } from "./playback";
import { playNote, stopSong } from "./player";
import { edit, instrument, position, setField } from "./state";

const HINTS = {
  note: "Play notes on the keys from Z and from Q, or click the piano. A ends a note.",
  instrument: "Type the number of an instrument.",
  volume: "Type a volume, from 1 to 9.",
};

function strike(note: number, write: boolean): void {
  if (instrument.value) {
    playNote(instrument.value, note);
  }
  if (write && writing.value) {
    enterNote(note);
    focusGrid();
  }
}

function takeKey(event: KeyboardEvent): boolean {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (steer(event) || (writing.value && digit && enterDigit(Number(digit)))) {
    return true;
  }
  const endsNote = writing.value && (event.code === "KeyA" || event.code === "Digit1");
  if (endsNote) {
    enterNoteOff();
  }
  return endsNote;
}

/** Is the song's part of the pane's toolbar. */
export function SongTools({ song }: { song: Song }) {
  const commands = playCommands();
  useCommands("Song", commands);
  return (
    <>
      <ToolButtons commands={commands} />
      <Gap />
      <div class="row">
        <NumberField label="Tempo" value={song.tempo} min={20} max={400} onChange={(tempo) => setField("songs", "tempo", tempo)} />
        <NumberField label="Rows a beat" value={song.beat} min={1} max={8} onChange={(beat) => setField("songs", "beat", beat)} />
      </div>
    </>
  );
}

export function Tracker(props: { file: SoundFile; song: Song; pattern: Pattern }) {
  const { file, song, pattern } = props;
  usePlayback();
  useLayoutEffect(() => stopSong, []);
  const write = toggle(writing, { title: "Write the notes that you play", icon: icons.pencil, keys: "Alt+W" });
  const edits = [...clipboardCommands(), ...noteCommands()];
  useCommands("Tracker", [write, ...keyCommands(), ...edits.filter(({ keys }) => keys)]);
  const at = position.value;
  const choosePattern = (name: string) => {
    edit("songs", (song) => ({ ...song, order: song.order.with(at, { ...song.order[at], pattern: name }) }));
    focusGrid();
  };
  return (
    <div class="column grow">
      <div class="columns">
        <Order {...props} />
        <div class="column grow">
          <Toolbar label="Pattern tools">
            <div class="row sound-pattern">
              <Select
                label="Pattern"
                value={pattern.name}
                choices={file.patterns.map(({ name }) => [name, name])}
                onChange={choosePattern}
              />
              <NumberField
                whenDone
                label="Rows"
                value={pattern.rows.length}
                min={1}
                max={MOST_LINES}
                onChange={(count) => edit("patterns", (pattern) => resized(pattern, count))}
              />
            </div>
            <Menu label="Edit" items={[...clipboardCommands(), "-", ...noteCommands(), "-", ...patternCommands(props)]} />
            <span class="grow" />
            <ToolButton command={write} />
            <ToolButton command={{ title: "End the note", icon: "M2 8h7M9 4v8M12 8h.01M14.5 8h.01", keys: "A", run: enterNoteOff }} />
            <Gap />
            <NumberField label="Step" value={entryStep.value} min={0} max={16} onChange={setter(entryStep)} />
          </Toolbar>
          <Grid file={file} pattern={pattern} beat={song.beat} />
        </div>
      </div>
      <Piano strike={strike} takeKey={takeKey} />
      <StatusLine>
        <Hint />
        <span>{songSeconds(file, song).toFixed(1)} s</span>
      </StatusLine>
    </div>
  );
}

function Hint() {
  if (trying.value) {
    return <span class="grow clip">The keys now only try the instrument. Click the pattern to write notes again.</span>;
  }
  const advice = writing.value ? HINTS[FIELDS[cursor.value.field]] : "Notes are only played. Turn the pencil on to write them.";
  return <span class="grow clip">{instrument.value ? advice : "Add an instrument to play notes."}</span>;
}
