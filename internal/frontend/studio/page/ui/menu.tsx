import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Command, keyLabels } from "./commands";
import { Icon, icons } from "./icons";

/** A "-" is a dividing line. */
export type MenuItem = Command | "-";

interface Opened {
  items: readonly MenuItem[];
  x: number;
  y: number;
}

const MARGIN = 8;

const opened = signal<Opened | null>(null);

/** Opens a menu at the mouse, in place of the browser's. */
export function showContextMenu(event: MouseEvent, items: readonly MenuItem[]): void {
  event.preventDefault();
  opened.value = { items, x: event.clientX, y: event.clientY };
}

function openUnder(button: HTMLElement, items: readonly MenuItem[]): void {
  const { left, bottom } = button.getBoundingClientRect();
  opened.value = { items, x: left, y: bottom + 2 };
}

/** Is a button that opens a menu. */
export function Menu({ label, items, children }: { label: string; items: readonly MenuItem[]; children?: ComponentChildren }) {
  return (
    <button
      type="button"
      class="tool labelled"
      aria-label={label}
      aria-haspopup="menu"
      onClick={(event) => openUnder(event.currentTarget, items)}
    >
      {children ?? label}
      <Icon path={icons.down} />
    </button>
  );
}

/** Is like Menu, with only an icon. */
export function IconMenu({ label, items, icon = icons.more }: { label: string; items: readonly MenuItem[]; icon?: string }) {
  return (
    <button
      type="button"
      class="tool"
      title={label}
      aria-label={label}
      aria-haspopup="menu"
      disabled={items.length === 0}
      onClick={(event) => openUnder(event.currentTarget, items)}
    >
      <Icon path={icon} />
    </button>
  );
}

export function OpenMenu() {
  return opened.value && <Items {...opened.value} />;
}

function Items({ items, x, y }: Opened) {
  const element = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement as HTMLElement | null).current;
  const close = () => {
    opener?.focus();
    opened.value = null;
  };
  useLayoutEffect(() => {
    const menu = element.current as HTMLDivElement;
    menu.togglePopover(true);
    menu.style.left = `${Math.min(x, innerWidth - menu.offsetWidth - MARGIN)}px`;
    menu.style.top = `${Math.min(y, innerHeight - menu.offsetHeight - MARGIN)}px`;
    menu.querySelector<HTMLElement>("button:enabled")?.focus();
    const outside = (event: Event) => menu.contains(event.target as Node) || close();
    addEventListener("pointerdown", outside, { capture: true });
    return () => removeEventListener("pointerdown", outside, { capture: true });
  }, [x, y]);
  const steer = (event: KeyboardEvent) => {
    const buttons = [...(element.current as HTMLDivElement).querySelectorAll<HTMLElement>("button:enabled")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      buttons.at((buttons.indexOf(document.activeElement as HTMLElement) + step) % buttons.length)?.focus();
    } else if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      close();
    }
  };
  const choose = (command: Command) => {
    close();
    command.run?.();
  };
  return (
    <div ref={element} class="menu" role="menu" popover="manual" onKeyDown={steer}>
      {items.map((item, index) =>
        item === "-" ? (
          <hr key={index} />
        ) : (
          <button
            key={item.title}
            type="button"
            class="item"
            role="menuitem"
            aria-label={item.title}
            disabled={item.disabled}
            onClick={() => choose(item)}
          >
            <Icon path={item.pressed ? icons.check : (item.icon ?? "")} />
            <span class="grow clip">{item.title}</span>
            <span class="faint">{keyLabels(item)[0]}</span>
          </button>
        ),
      )}
    </div>
  );
}
