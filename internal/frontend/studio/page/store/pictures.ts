// The chooser's pictures come from building each game and running it for a moment.

import { signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { keepPicture, readProject, type SavedProject } from "./browser";
import { bundle, type Methods, type Template } from "./templates";

/** A worker of its own, so that a click never waits for a picture. */
const camera = new Engine<Methods>("pictures");
const asked = new Set<string>();
let queue: Promise<unknown> = Promise.resolve();

/** Data URLs, by the id of a template or a project. A game that does not build has "". */
export const pictures = signal<ReadonlyMap<string, string>>(new Map());

function take(id: string, revision: number, picture: () => Promise<string>): void {
  if (asked.has(`${id} ${revision}`)) {
    return;
  }
  asked.add(`${id} ${revision}`);
  queue = queue.then(async () => {
    const address = await picture().catch(() => ""); // a card works without its picture
    pictures.value = new Map(pictures.value).set(id, address);
  });
}

async function pictureOf(files: Parameters<Methods["templates.picture"]>[0]): Promise<string> {
  const { png } = await camera.call("templates.picture", files);
  return png && `data:image/png;base64,${png}`;
}

export function pictureTemplate({ id }: Template): void {
  take(id, 0, async () => pictureOf(await camera.call("templates.files", { id, name: "My game" })));
}

export function pictureProject(project: SavedProject): void {
  if (project.picture !== undefined) {
    return;
  }
  take(project.id, project.changed, async () => {
    const picture = await pictureOf(await bundle(await readProject(project.id)));
    await keepPicture(project, picture);
    return picture;
  });
}
