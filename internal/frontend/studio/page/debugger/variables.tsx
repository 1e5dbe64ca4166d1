import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ToolButtons } from "../ui/buttons";
import type { Command } from "../ui/commands";
import { Icon, icons } from "../ui/icons";
import { showContextMenu } from "../ui/menu";
import { notifyFailure } from "../ui/overlays";
import { Section } from "../ui/panels";
import { lineName, messageOf } from "../ui/wording";
import { askWhoWrote, finding } from "./finding";
import { debuggerIcons } from "./icons";
import { debug, type Group, type Named, type Row } from "./service";
import { changedRows, chooseCall, inspectAgain, inspection, isStopped, keyOf, level, openRows, showsLibrary, watches } from "./state";

/** How many more parts of an array one click shows. */
const PAGE = 100;

export function setWatchpoint(named: Named, on: boolean): void {
  debug.call("debug.watchpoint", { ...named, on }).then(inspectAgain, notifyFailure);
}

function setWatched(expression: string, watched: boolean): void {
  const others = watches.value.filter((other) => other !== expression);
  watches.value = watched ? [...others, expression] : others;
}

export function Variables() {
  const seen = inspection.value;
  const locals = isStopped.value ? (seen?.locals ?? []) : [];
  const toggleLibrary = () => (showsLibrary.value = !showsLibrary.value);
  return (
    <div class="debug-variables grow scroll">
      <Section title="Watches">
        <Rows group="watches" rows={seen?.watches ?? []} />
        <NewWatch />
      </Section>
      {locals.length > 0 && (
        <Section title={`Locals of ${seen?.calls[seen.level].name}`}>
          <Rows group="locals" rows={locals} />
        </Section>
      )}
      <Section title="Variables">
        <Rows group="globals" rows={seen?.globals ?? []} />
        <button type="button" class="item faint" aria-expanded={showsLibrary.value} onClick={toggleLibrary}>
          <Icon path={showsLibrary.value ? icons.down : icons.right} />
          The library's variables
        </button>
        <Rows group="library" rows={seen?.library ?? []} depth={1} />
      </Section>
    </div>
  );
}

function NewWatch() {
  const add = (event: KeyboardEvent) => {
    const input = event.currentTarget as HTMLInputElement;
    if (event.key === "Enter" && input.value.trim()) {
      setWatched(input.value.trim(), true);
      input.value = "";
    }
  };
  return (
    <input class="debug-new-watch" aria-label="Add a watch" placeholder="Type an expression to watch" spellcheck={false} onKeyDown={add} />
  );
}

function Rows({ group, rows, depth = 0 }: { group: Group; rows: Row[]; depth?: number }) {
  return rows.map((row) => <Variable key={row.expression} group={group} row={row} depth={depth} />);
}

function Variable({ group, row, depth }: { group: Group; row: Row; depth: number }) {
  const { expression } = row;
  const editing = useSignal(false);
  const key = keyOf(group, row);
  const shownParts = openRows.value[key] ?? 0;
  const show = (parts: number) => (openRows.value = { ...openRows.value, [key]: parts });
  const named = (): Named => ({ expression, level: level.peek(), global: group === "globals" || group === "library" });
  const stops = inspection.value?.watchpoints.includes(expression) ?? false;
  const isWatch = group === "watches" && depth === 0;
  const commands: Command[] = [
    { title: "Who wrote this?", icon: debuggerIcons.who, disabled: !row.stored, run: () => askWhoWrote(named()) },
    {
      title: "Stop when it changes",
      icon: debuggerIcons.watchpoint,
      pressed: stops,
      disabled: !row.stored,
      run: () => setWatchpoint(named(), !stops),
    },
    isWatch
      ? { title: "Remove the watch", icon: icons.close, run: () => setWatched(expression, false) }
      : { title: "Watch it", icon: icons.eye, run: () => setWatched(expression, true) },
  ];
  const change: Command = { title: "Change the value", disabled: !row.stored, run: () => (editing.value = true) };
  const toggle = () => show(shownParts > 0 ? 0 : PAGE);
  const indent = (depth: number) => ({ paddingLeft: `${6 + 12 * depth}px` });
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the menu repeats the row's buttons */}
      <div
        class="debug-variable item"
        style={indent(depth)}
        data-expression={expression}
        data-changed={changedRows.value.has(key)}
        onContextMenu={(event) => editing.value || showContextMenu(event, [change, ...commands])}
      >
        <button
          type="button"
          class="debug-plain debug-name"
          title={row.type ? `${expression}: ${row.type}` : expression}
          aria-expanded={row.size > 0 ? shownParts > 0 : undefined}
          tabIndex={row.size > 0 ? 0 : -1}
          onClick={toggle}
        >
          <Icon path={row.size === 0 ? "" : shownParts > 0 ? icons.down : icons.right} />
          <span class="clip">{row.name}</span>
        </button>
        {editing.value ? (
          <ValueField row={row} named={named()} close={() => (editing.value = false)} />
        ) : (
          <>
            <button
              type="button"
              class="debug-plain debug-shown grow"
              title={row.problem ?? (row.stored && row.size === 0 ? `${row.value}\nClick to change it` : row.value)}
              onClick={row.size > 0 ? toggle : () => (editing.value = row.stored)}
            >
              <span class={row.problem ? "clip debug-problem" : "clip"}>{row.problem ?? row.value}</span>
            </button>
            <span class="debug-actions">
              <ToolButtons commands={commands} />
            </span>
          </>
        )}
      </div>
      <Rows group={group} rows={row.parts} depth={depth + 1} />
      {row.parts.length > 0 && row.parts.length < row.size && (
        <button type="button" class="item debug-link" style={indent(depth + 2.5)} onClick={() => show(shownParts + PAGE)}>
          Show more, of {row.size}
        </button>
      )}
    </>
  );
}

function ValueField({ row, named, close }: { row: Row; named: Named; close(): void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const input = field.current as HTMLInputElement;
    input.value = row.value;
    input.focus();
    input.select();
  }, []);
  const press = async (event: KeyboardEvent) => {
    const input = field.current as HTMLInputElement;
    input.setCustomValidity("");
    if (event.key === "Escape") {
      close();
    } else if (event.key === "Enter") {
      try {
        await debug.call("debug.assign", { ...named, value: input.value });
        close();
        finding.value = null; // its moments may have been dropped with the history ahead
        inspectAgain();
      } catch (error) {
        input.setCustomValidity(messageOf(error));
        input.reportValidity();
      }
    }
  };
  return (
    <input
      ref={field}
      class="grow mono"
      aria-label={`New value of ${row.expression}`}
      spellcheck={false}
      onKeyDown={press}
      onBlur={close}
    />
  );
}

export function Calls() {
  const seen = inspection.value;
  return (
    <Section title="Calls" class="debug-calls">
      {seen && isStopped.value ? (
        <div class="scroll">
          {seen.calls.map(({ name, text, place, library }, index) => (
            <button
              key={index}
              type="button"
              class={library ? "item debug-library" : "item"}
              title={library ? `${text}, in the library` : text}
              aria-current={index === seen.level}
              onClick={() => chooseCall(index)}
            >
              <code class="grow clip">{name || text}</code>
              <span class="faint">{place && lineName(place)}</span>
            </button>
          ))}
        </div>
      ) : (
        <p class="debug-hint">Pause the game to see which calls are under way, and their locals.</p>
      )}
    </Section>
  );
}
