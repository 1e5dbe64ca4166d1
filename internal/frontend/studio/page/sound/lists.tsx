import type { Command } from "../ui/commands";
import { icons } from "../ui/icons";
import { IconMenu, showContextMenu } from "../ui/menu";
import { notifyFailure } from "../ui/overlays";
import { Section } from "../ui/panels";
import { askToDelete, askToRename, duplicate, type Listed, newEffect, newInstrument, newSong } from "./actions";
import { MOST_BLOCKS, singular } from "./blocks";
import { tint } from "./controls";
import { focusGrid } from "./grid";
import { tryInstrument } from "./instrument";
import type { BlockOf, SoundFile } from "./model";
import { stopSong } from "./player";
import { choose, effect, instrument, song } from "./state";
import { tryEffect } from "./steps";

const KINDS = {
  songs: { title: "Songs", chosen: song, make: newSong, hear: () => {} },
  effects: { title: "Effects", chosen: effect, make: newEffect, hear: tryEffect },
  instruments: { title: "Instruments", chosen: instrument, make: newInstrument, hear: tryInstrument },
};

export function newCommand(file: SoundFile, kind: Listed): Command {
  const disabled = file[kind].length >= MOST_BLOCKS[kind];
  return { title: `New ${singular(kind)}`, icon: icons.plus, disabled, run: () => KINDS[kind].make(file).then(focusGrid, notifyFailure) };
}

function blockCommands(file: SoundFile, kind: Listed, block: BlockOf<Listed>): Command[] {
  const what = singular(kind);
  return [
    { title: `Rename the ${what}`, icon: icons.pencil, run: () => askToRename(kind, block.name) },
    { title: `Duplicate the ${what}`, icon: icons.copy, disabled: newCommand(file, kind).disabled, run: () => duplicate(kind, block) },
    { title: `Delete the ${what}`, icon: icons.trash, run: () => askToDelete(kind, block.name) },
  ];
}

function List({ file, kind }: { file: SoundFile; kind: Listed }) {
  const { title, chosen, hear } = KINDS[kind];
  const pick = (index: number) => {
    if (kind === "songs" && file.songs[index] !== song.value) {
      stopSong();
    }
    choose(kind, index);
    hear();
    focusGrid();
  };
  return (
    <Section title={title} class={`sound-${kind}`} commands={[newCommand(file, kind)]}>
      <div class="scroll">
        {file[kind].map((block, index) => {
          const menu = blockCommands(file, kind, block);
          return (
            <div key={block.name} class={`item ${tint(index)}`} aria-current={block === chosen.value}>
              <button
                type="button"
                class="sound-name"
                onClick={() => pick(index)}
                onDblClick={() => askToRename(kind, block.name)}
                onContextMenu={(event) => showContextMenu(event, menu)}
              >
                {kind === "instruments" && <span class="sound-number">{index + 1}</span>}
                <span class="clip">{block.name}</span>
              </button>
              <IconMenu label={`More for ${block.name}`} items={menu} />
            </div>
          );
        })}
      </div>
    </Section>
  );
}

/** Lists what a file has. The instruments are there while a song is on show. */
export function Lists({ file }: { file: SoundFile }) {
  return (
    <div class="column sound-lists">
      <List file={file} kind="songs" />
      <List file={file} kind="effects" />
      {song.value && <List file={file} kind="instruments" />}
    </div>
  );
}
