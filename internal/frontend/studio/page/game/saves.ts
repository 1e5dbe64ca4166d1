import { fromBase64, storage } from "../../../web/page/storage";
import type { Bytes } from "../project/project";
import { keyOf } from "../store/keys";
import { session } from "../store/session";
import { notify } from "../ui/overlays";
import { gameEngine, prepareWorker } from "./console";

/** Keeps the game's SAVE in the browser, as a save file in base64. It is for trying the game, and no part of the project. */
export function keepSaves(): void {
  const name = keyOf(session.id, "save");
  let file = read(name);
  let warned = false;
  prepareWorker(() => {
    if (file) {
      gameEngine
        .call("console.loadSave", { bytes: file })
        .catch((error: Error) => notify(`The game starts with an empty save: ${error.message}.`));
    }
  });
  gameEngine.on("console.save", ({ bytes }) => {
    file = bytes;
    if (!storage.set(name, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))) && !warned) {
      warned = true;
      notify("The browser cannot store the game's save, so it lasts only while this page is open.");
    }
  });
}

function read(name: string): Bytes | null {
  const text = storage.get(name);
  try {
    return text ? fromBase64(text) : null;
  } catch {
    return null; // it is not base64, and so not ours
  }
}
