import { project } from "../project/project";

/** For how many milliseconds after an edit its author counts as still at work: in a text, and with the mouse. */
const TYPING_PAUSE = 8000;
const DRAWING_PAUSE = 1500;

let lastEdit = Number.NEGATIVE_INFINITY;

function turnAway(): void {
  lastEdit = Number.NEGATIVE_INFINITY;
}

project.onChange(({ origin }) => {
  lastEdit = origin === "edit" ? performance.now() : lastEdit;
});
addEventListener("pointerdown", turnAway, { capture: true });
addEventListener("keydown", ({ key }) => /^F\d+$/.test(key) && turnAway(), { capture: true });

/** Reports whether the user is in the middle of editing, when nothing may take the pane from them. */
export function isEditing(): boolean {
  const inText = (document.activeElement as HTMLElement | null)?.isContentEditable;
  return performance.now() - lastEdit < (inText ? TYPING_PAUSE : DRAWING_PAUSE);
}
