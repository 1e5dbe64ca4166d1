import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { History } from "../project/document";
import { icons } from "./icons";

/** Command is something that a button, a menu or a shortcut does. */
export interface Command {
  title: string;
  icon?: string;
  /** Such as "B", "Shift+F11", "Mod+Z" (Ctrl, or Command on a Mac) or "Alt+ArrowUp", in the order Mod, Alt, Shift. */
  keys?: string | string[];
  /** Without it, the command is only listed, and its keys are handled elsewhere. */
  run?(): unknown;
  disabled?: boolean;
  /** It is set for a toggle, or for one of several choices. */
  pressed?: boolean;
}

interface Group {
  group: string;
  commands: readonly Command[];
}

/** The groups of the mounted components. The last to be mounted has the first say. */
const groups: Group[] = [];

const isMac = /Mac|iPad/.test(globalThis.navigator?.platform ?? "");

export function activeCommands(): readonly Group[] {
  return groups;
}

/**
 * Makes the commands' keys work while the component is mounted, and lists them under F1.
 * A key whose event has been handled (preventDefault) is left alone, and so is what a text field needs.
 */
export function useCommands(group: string, commands: readonly Command[]): void {
  const entry = useRef<Group>({ group, commands }).current;
  Object.assign(entry, { group, commands });
  useLayoutEffect(() => {
    groups.push(entry);
    return () => void groups.splice(groups.indexOf(entry), 1);
  }, [entry]);
}

/** Returns a function that sets a signal. */
export function setter<T>(target: Signal<T>): (value: T) => void {
  return (value) => (target.value = value);
}

/** Makes a command that is one of several choices. */
export function choice<T>(chosen: Signal<T>, value: NoInfer<T>, command: Command): Command {
  return { ...command, pressed: chosen.value === value, run: () => (chosen.value = value) };
}

export function toggle(flag: Signal<boolean>, command: Command): Command {
  return { ...command, pressed: flag.value, run: () => (flag.value = !flag.value) };
}

export function historyCommands(history: Pick<History, "undo" | "redo" | "canUndo" | "canRedo">): [undo: Command, redo: Command] {
  return [
    { title: "Undo", icon: icons.undo, keys: "Mod+Z", disabled: !history.canUndo, run: () => history.undo() },
    { title: "Redo", icon: icons.redo, keys: ["Mod+Shift+Z", "Mod+Y"], disabled: !history.canRedo, run: () => history.redo() },
  ];
}

function keysOf({ keys = [] }: Command): string[] {
  return [keys].flat();
}

export function keyLabels(command: Command): string[] {
  const label = (keys: string) =>
    keys
      .replace("Mod", isMac ? "Cmd" : "Ctrl")
      .replace("Arrow", "")
      .replace("Escape", "Esc");
  return keysOf(command).map(label);
}

/** Returns a command's tooltip. */
export function describe(command: Command): string {
  const [label] = keyLabels(command);
  return label ? `${command.title} (${label})` : command.title;
}

/** Returns the ways in which a press may be written: by what it types, and by the key's place where that is no Latin letter. */
function spellings(event: KeyboardEvent): string[] {
  const held = `${event.ctrlKey || event.metaKey ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}`;
  const shift = event.shiftKey ? "Shift+" : "";
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (/^[A-Z]/.test(key)) {
    return [held + shift + key];
  }
  return [held + shift + key, held + key, held + shift + event.code.replace(/^(Key|Digit)/, "")];
}

/** Reports whether the focused element has its own use for a press. */
function isForTarget(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  const held = event.ctrlKey || event.metaKey;
  if (/^F\d+$/.test(event.key) || (event.altKey && !held && !isMac)) {
    return false;
  }
  if (target.isContentEditable || target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color])")) {
    return held ? /^([acvxyz]|Arrow.*|Backspace|Delete|Home|End)$/i.test(event.key) : !/^Digit/.test(event.code) || !event.altKey;
  }
  const steers = target.matches("select, input") && /^(Arrow|Home|End|Page)/.test(event.key);
  return !held && (steers || (target.matches(":is(button, a, input, select):focus-visible") && /^( |Enter|Tab)$/.test(event.key)));
}

function dispatch(event: KeyboardEvent): void {
  const typesSign = event.isComposing || event.getModifierState?.("AltGraph");
  if (event.defaultPrevented || !event.key || typesSign || document.querySelector("dialog[open], .menu") || isForTarget(event)) {
    return;
  }
  const commands = groups.toReversed().flatMap(({ commands }) => commands.filter(({ run }) => run));
  for (const pressed of spellings(event)) {
    const bound = commands.filter((command) => keysOf(command).includes(pressed));
    if (bound.length > 0) {
      event.preventDefault();
      bound.find(({ disabled }) => !disabled)?.run?.();
      return;
    }
  }
}

globalThis.addEventListener?.("keydown", dispatch);
