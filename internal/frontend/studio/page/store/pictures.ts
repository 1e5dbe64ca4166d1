// The chooser's pictures come from building each game and running it for a moment.

import { signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { keepPicture, keptPicture, readProject, type SavedProject } from "./browser";
import { type Bundle, bundle, type Methods, type Template } from "./templates";

/** A worker of its own, so that a click never waits for a picture. */
const camera = new Engine<Methods>("pictures");
const asked = new Map<string, string>();
let queue: Promise<unknown> = Promise.resolve();

/** Data URLs, by the id of a template or a project. A game that does not build has "". */
export const pictures = signal<ReadonlyMap<string, string>>(new Map());

async function take(id: string, revision: string, files: () => Promise<Bundle>): Promise<void> {
  if (asked.get(id) === revision) {
    return;
  }
  asked.set(id, revision);
  const kept = await keptPicture(id);
  if (kept) {
    show(id, kept.address);
  }
  if (kept?.revision !== revision) {
    queue = queue
      .then(async () => {
        const { png } = await camera.call("templates.picture", await files());
        const address = png && `data:image/png;base64,${png}`;
        show(id, address);
        await keepPicture(id, { address, revision });
      })
      .catch(() => doWithout(id));
  }
}

function show(id: string, address: string): void {
  pictures.value = new Map(pictures.peek()).set(id, address);
}

function doWithout(id: string): void {
  show(id, pictures.peek().get(id) ?? "");
}

export function pictureTemplate({ id, revision }: Template): void {
  take(id, revision, () => camera.call("templates.files", { id, name: "" })).catch(() => doWithout(id));
}

export function pictureProject({ id, changed }: SavedProject): void {
  take(id, String(changed), async () => bundle(await readProject(id))).catch(() => doWithout(id));
}
