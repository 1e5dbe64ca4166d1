import { batch, type Signal, signal } from "@preact/signals";
import { extensionOf, MAIN_FILE, type Place } from "../project/paths";
import { project } from "../project/project";

export type Editor = "code" | "sprites" | "maps" | "sound";
export type PaneID = Editor | "debugger";

export const activePane = signal<PaneID>("code");

/** The path of the file that each editor shows, or "". The debugger shows the same source as the Code pane. */
export const shown: Record<Editor, Signal<string>> = {
  code: signal(MAIN_FILE),
  sprites: signal(""),
  maps: signal(""),
  sound: signal(""),
};

/** The place that the source editor should move to. It sets this back to null when it has. */
export const wantedPlace = signal<Place | null>(null);

/** Returns the editor for a file. One that no other edits is the Code pane's. */
export function editorOf(path: string): Editor {
  switch (extensionOf(path)) {
    case ".png":
      return "sprites";
    case ".tmx":
    case ".tmj":
      return "maps";
    case ".json":
      return /"tilesets"\s*:/.test(project.text(path) ?? "") ? "maps" : "code";
    case ".ksound":
      return "sound";
    default:
      return "code";
  }
}

/** Returns the files that an editor has. */
export function filesOf(editor: Editor): string[] {
  return project.paths.value.filter((path) => editorOf(path) === editor);
}

/** Returns the file that an editor shows: the chosen one while that exists, else its first, else "". */
export function fileOnShow(editor: Editor): string {
  const chosen = shown[editor].value;
  return project.paths.value.includes(chosen) ? chosen : (filesOf(editor)[0] ?? "");
}

/** Opens a file in its editor. A place with a line opens as text, in the Debugger if that is named. */
export function reveal(place: Place, pane: PaneID = place.line ? "code" : editorOf(place.path)): void {
  const editor = pane === "debugger" ? "code" : pane;
  batch(() => {
    activePane.value = pane;
    shown[editor].value = place.path;
    if (editor === "code") {
      wantedPlace.value = place;
    }
  });
}

project.onRename((from, to) => {
  for (const path of Object.values(shown)) {
    path.value = path.value === from ? to : path.value;
  }
});
