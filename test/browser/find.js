// The selectors of package browser. This replaces the browsers' old window.find, which no page of ours uses.
const shown = (root, css) => [...root.querySelectorAll(css)].filter((element) => (element.closest("select") ?? element).checkVisibility());
const wordsOf = (node) => node.textContent.replace(/\s+/g, " ").trim();

function findIn(root, selector) {
  const [, kind, text] = /^(text\*?|label)=(.*)$/s.exec(selector) ?? [];
  if (!kind) {
    return shown(root, selector);
  }
  if (kind === "label") {
    const namesOf = (element) => [
      element.getAttribute("aria-label"),
      element.getAttribute("title"),
      ...[...(element.labels ?? [])].flatMap((label) => [label, ...label.childNodes].map(wordsOf)),
    ];
    return shown(root, "*").filter((element) => namesOf(element).includes(text));
  }
  const found = shown(root, "*").filter((element) => (kind === "text" ? wordsOf(element) === text : wordsOf(element).includes(text)));
  return found.filter((element, i) => !element.contains(found[i + 1] ?? null));
}

// What an open menu or dialog holds comes first, as nothing else can be clicked.
globalThis.findAll = (selector) => {
  const found = selector.split(" >> ").reduce((roots, part) => roots.flatMap((root) => findIn(root, part)), [document]);
  const isOnTop = (element) => Boolean(element.closest(":modal, [role=menu]"));
  return [...new Set(found)].sort((a, b) => isOnTop(b) - isOnTop(a));
};
globalThis.find = (selector) => findAll(selector)[0] ?? null;

// Returns the middle of an element once a click there would reach it.
globalThis.findTarget = (selector) => {
  const element = find(selector);
  if (!element || element.closest(":disabled")) {
    throw new Error(element ? "it is disabled" : "there is none");
  }
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const hit = document.elementFromPoint(x, y);
  if (!element.contains(hit) && !element.parentElement.contains(hit) && !hit?.contains(element)) {
    throw new Error(`it is under ${hit?.cloneNode().outerHTML}`);
  }
  return { x, y };
};
