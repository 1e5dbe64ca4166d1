// Words round the picture may come from a cartridge or a host, so they are only ever set as text.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Makes an element that holds other elements, or text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function dropFocus(): void {
  (document.activeElement as HTMLElement | null)?.blur();
}

export function setTitle(title: string): void {
  document.title = title || "Kocka-16";
  element("title").textContent = document.title;
}

let messageTimer = 0;

/** Shows a message in the bar, for long enough to read it. */
export function say(text: string): void {
  element("message").textContent = text;
  clearTimeout(messageTimer);
  messageTimer = window.setTimeout(() => element("message").replaceChildren(), 2500 + 60 * text.length);
}
