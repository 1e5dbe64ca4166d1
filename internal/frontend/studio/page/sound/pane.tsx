import "./sound.css";
import { useLayoutEffect } from "preact/hooks";
import { reveal } from "../shell/navigation";
import type { Pane } from "../shell/pane";
import { Gap, ToolButtons, Toolbar } from "../ui/buttons";
import { type Command, historyCommands, useCommands } from "../ui/commands";
import { icons } from "../ui/icons";
import { notifyFailure } from "../ui/overlays";
import { CodeSample, Empty } from "../ui/panels";
import { FilePicker } from "../ui/picker";
import { ensureAsset, newFile, playAtStart } from "./actions";
import type { SoundDocument } from "./document";
import { EffectEditor, EffectTools, Presets } from "./effect";
import { trying } from "./entry";
import { focusGrid } from "./grid";
import { InstrumentEditor } from "./instrument";
import { Lists, newCommand } from "./lists";
import type { SoundFile } from "./model";
import { preparePlayer, stopTrial } from "./player";
import { effect, file, instrument, pattern, song, soundDocument } from "./state";
import { SongTools, Tracker } from "./tracker";
import { assetNames, findUses } from "./uses";

const newFileCommand: Command = { title: "New sound file", icon: icons.plus, run: () => newFile().catch(notifyFailure) };

function Main() {
  const document = soundDocument.value;
  if (document) {
    return <Editor key={document.path} document={document} />;
  }
  return (
    <Empty icon={icons.note} title="No sounds yet" actions={[newFileCommand]}>
      A sound file holds a game's songs and effects. A new one comes with some instruments and a drum beat.
    </Empty>
  );
}

/** Enter ends the typing of a number, so that the keys play notes again. */
function leaveField({ key, target }: KeyboardEvent): void {
  if (key === "Enter" && target instanceof HTMLInputElement && target.matches("[data-pane=sound] input[type=number]")) {
    focusGrid();
  }
}

/** A button that is clicked does not take the focus, or Space would press it again and not play. */
function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest("[data-pane=sound] button")) {
    event.preventDefault();
    if (!document.activeElement?.matches(".sound-grid, .sound-side")) {
      focusGrid();
    }
  }
}

function Editor({ document }: { document: SoundDocument }) {
  const history = historyCommands(document);
  useCommands("Sound", history);
  useLayoutEffect(() => {
    preparePlayer();
    const listening = new AbortController();
    addEventListener("keydown", leaveField, listening);
    addEventListener("mousedown", keepFocus, listening);
    return () => {
      listening.abort();
      stopTrial();
      trying.value = false; // an element that is removed does not always report that it has lost the focus
    };
  }, []);
  return (
    <>
      <Toolbar label="Sound tools">
        <FilePicker editor="sound" commands={[newFileCommand]} />
        <Gap />
        <ToolButtons commands={history} />
        <Gap />
        {song.value && <SongTools song={song.value} />}
        {effect.value && <EffectTools effect={effect.value} />}
      </Toolbar>
      {file.value ? <Contents file={file.value} /> : <Problem document={document} />}
    </>
  );
}

function Contents({ file }: { file: SoundFile }) {
  return (
    <div class="columns">
      <Lists file={file} />
      {song.value && pattern.value && <Tracker file={file} song={song.value} pattern={pattern.value} />}
      {effect.value && <EffectEditor effect={effect.value} />}
      {!song.value && !effect.value && (
        <Empty icon={icons.note} title="No songs or effects yet" actions={[newCommand(file, "songs"), newCommand(file, "effects")]} />
      )}
    </div>
  );
}

function Problem({ document: { path, reading } }: { document: SoundDocument }) {
  const [first] = reading.value?.problems ?? [];
  if (!first) {
    return null;
  }
  const show = { title: "Show the line", run: () => reveal({ path, line: first.line }) };
  return (
    <Empty icon={icons.warning} title={`${path} cannot be opened here`} actions={[show]}>
      Line {first.line}: {first.message}
    </Empty>
  );
}

/** Shows the line that plays a song or an effect, and where the code has it. */
function InCode({ path, name, player }: { path: string; name: string; player: "music_play" | "sfx_play" }) {
  const [asset] = assetNames(path);
  const [use] = findUses(path, name);
  const line = `${player}(${asset}.${name})`;
  let command: Command | undefined;
  if (!asset) {
    command = { title: "Add the line that loads it", run: () => ensureAsset(path).catch(notifyFailure) };
  } else if (use) {
    command = { title: "Show in the code", run: () => reveal(use) };
  } else if (player === "music_play") {
    command = { title: "Play when the game starts", run: () => playAtStart(line).catch(notifyFailure) };
  }
  return (
    <div class="row sound-code">
      {asset ? <CodeSample text={line} /> : <span class="grow faint">The game does not load this file.</span>}
      {command && (
        <button type="button" onClick={command.run}>
          {command.title}
        </button>
      )}
    </div>
  );
}

function Side() {
  const path = soundDocument.value?.path ?? "";
  const noteFocus = (event: FocusEvent) => (trying.value = event.type === "focusin");
  return (
    <div class="column grow scroll sound-side" tabIndex={song.value ? -1 : undefined} onFocusIn={noteFocus} onFocusOut={noteFocus}>
      {song.value && instrument.value && <InstrumentEditor instrument={instrument.value} />}
      {song.value && <InCode path={path} name={song.value.name} player="music_play" />}
      {effect.value && <Presets />}
      {effect.value && <InCode path={path} name={effect.value.name} player="sfx_play" />}
    </div>
  );
}

export const soundPane: Pane = { Main, Side };
