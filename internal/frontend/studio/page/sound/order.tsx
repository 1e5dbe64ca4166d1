import { useLayoutEffect, useRef } from "preact/hooks";
import { ToolButtons } from "../ui/buttons";
import type { Command } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { showContextMenu } from "../ui/menu";
import { Section } from "../ui/panels";
import { askToRename } from "./actions";
import { addBlock, changeBlock, freeBlockName, insertPlay, isPlayed, MOST_BLOCKS, removePlay, swapPlays } from "./blocks";
import { emptyRows } from "./cells";
import { following } from "./cursor";
import { focusGrid } from "./grid";
import { MOST_LINES, NO_LOOP, type Pattern, type Song, type SoundFile } from "./model";
import { playingPosition } from "./playback";
import { edit, editFile, position, showPosition } from "./state";

const loopIcon = "M13 13.5H6.5a4 4 0 0 1 0-8H13M10 2.5l3 3-3 3";

interface Props {
  file: SoundFile;
  song: Song;
  pattern: Pattern;
}

function show(index: number): void {
  following.value = false;
  showPosition(index);
}

function orderCommands({ file, song, pattern }: Props, at: number) {
  const isFull = song.order.length >= MOST_LINES;
  const addPattern = (rows: Pattern["rows"]) => {
    const name = freeBlockName(file, "patterns", pattern.name);
    editFile((file) =>
      changeBlock(addBlock(file, "patterns", { name, rows }), "songs", song.name, (song) => insertPlay(song, at + 1, name)),
    );
    show(at + 1);
  };
  const editOrder = (change: (song: Song) => Song, shown: number) => () => {
    edit("songs", change);
    show(shown);
  };
  const noRoom = isFull || file.patterns.length >= MOST_BLOCKS.patterns;
  const adding: Command[] = [
    { title: "Add an empty pattern", icon: icons.plus, disabled: noRoom, run: () => addPattern(emptyRows(pattern.rows.length)) },
    { title: "Add a copy of this pattern", icon: icons.copy, disabled: noRoom, run: () => addPattern(pattern.rows) },
    {
      title: "Put this pattern in again",
      icon: "M13 3v10M10.5 3v10M7.5 6h.01M7.5 10h.01M2.5 8h2",
      disabled: isFull,
      run: editOrder((song) => insertPlay(song, at + 1, pattern.name), at + 1),
    },
  ];
  const arranging: Command[] = [
    { title: "Move earlier", icon: icons.up, disabled: at === 0, run: editOrder((song) => swapPlays(song, at, at - 1), at - 1) },
    {
      title: "Move later",
      icon: icons.down,
      disabled: at === song.order.length - 1,
      run: editOrder((song) => swapPlays(song, at, at + 1), at + 1),
    },
    {
      title: "Loop from here",
      icon: loopIcon,
      pressed: song.loop === at,
      run: editOrder((song) => ({ ...song, loop: song.loop === at ? NO_LOOP : at }), at),
    },
    {
      title: "Take out of the song",
      icon: icons.trash,
      disabled: song.order.length === 1,
      run: editOrder((song) => removePlay(song, at), at),
    },
  ];
  return { adding, arranging };
}

export function patternCommands({ file, pattern }: Props): Command[] {
  return [
    { title: "Rename the pattern", icon: icons.pencil, run: () => askToRename("patterns", pattern.name) },
    {
      title: "Delete the patterns that no song plays",
      icon: icons.trash,
      disabled: file.patterns.every((pattern) => isPlayed(file, pattern)),
      run: () => editFile((file) => ({ ...file, patterns: file.patterns.filter((pattern) => isPlayed(file, pattern)) })),
    },
  ];
}

/** Is the list of the patterns that a song plays. */
export function Order(props: Props) {
  const { song } = props;
  const list = useRef<HTMLDivElement>(null);
  const at = position.value;
  const { adding, arranging } = orderCommands(props, at);
  useLayoutEffect(() => list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }), [at]);
  return (
    <Section title="Order" class="sound-order" commands={adding.slice(0, 1)}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the menu repeats the buttons around the list */}
      <div
        ref={list}
        class="grow scroll"
        onContextMenu={(event) => showContextMenu(event, [...adding, "-", ...arranging, "-", ...patternCommands(props)])}
      >
        {song.order.map((play, index) => (
          <button
            key={index}
            type="button"
            class={song.loop !== NO_LOOP && index >= song.loop ? "item looped" : "item"}
            aria-label={`Place ${index}`}
            aria-current={index === at}
            onPointerDown={() => show(index)}
            onClick={() => {
              show(index);
              focusGrid();
            }}
            onDblClick={() => askToRename("patterns", play.pattern)}
          >
            <span class="sound-number">{playingPosition.value === index ? <Icon path={icons.play} /> : index}</span>
            <span class="grow clip">{play.pattern}</span>
            {song.loop === index && <Icon path={loopIcon} />}
          </button>
        ))}
        <p class="sound-hint">{song.loop === NO_LOOP ? "Then it ends." : `Then again from ${song.loop}.`}</p>
      </div>
      <footer>
        <ToolButtons commands={[...adding.slice(1), ...arranging]} />
      </footer>
    </Section>
  );
}
