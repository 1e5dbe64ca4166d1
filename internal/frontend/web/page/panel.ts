import { dropFocus, element } from "./view";

export interface Panel {
  title: string;
  text?: string;
  alarm?: boolean;
  /** A docked panel lies under the picture, and can be closed. Any other covers it. */
  docked?: boolean;
  button?: string;
  /** The button calls this with the text of the field. */
  act?: (typed: string) => void;
  /** The text of a field for the host's code, if there is to be one. */
  code?: string;
}

const form = element<HTMLFormElement>("panel-form");
const field = element<HTMLInputElement>("code");

element("panel-close").onclick = hidePanel;

export function showPanel({ title, text = "", alarm = false, docked = false, button = "", act, code }: Panel): void {
  element("panel-title").textContent = title;
  element("panel-text").textContent = text;
  Object.assign(element("panel-button"), { textContent: button, hidden: !button });
  Object.assign(field, { value: code ?? "", hidden: code === undefined, required: code !== undefined });
  element("panel-close").hidden = !docked;
  element("panel").classList.toggle("alarm", alarm);
  document.body.classList.toggle("docked", docked);
  form.onsubmit = (event) => {
    event.preventDefault();
    act?.(field.value);
  };
  element("panel").hidden = false;
  // The button does not get the focus, or a player who is still pressing Space would never see the panel.
  (code === "" ? field : form).focus();
}

export function hidePanel(): void {
  element("panel").hidden = true;
  document.body.classList.remove("docked");
  dropFocus();
}

export function panelIsShown(): boolean {
  return !element("panel").hidden;
}

export function pressPanelButton(): void {
  if (panelIsShown()) {
    form.requestSubmit();
  }
}

/** Closes a panel that can be closed, and reports whether there was one. */
export function closePanel(): boolean {
  const docked = document.body.classList.contains("docked");
  if (docked) {
    hidePanel();
  }
  return docked;
}
