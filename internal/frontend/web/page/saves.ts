import type { Engine, WriteSave } from "./engine";
import { fromBase64, storage } from "./storage";
import { say } from "./view";

/** Milliseconds between two writes, which spare the storage a cartridge that changes its save in every frame. */
const REST = 250;

/** Save keeps one cartridge's save file in the browser's storage, in base64. */
export class Save {
  /** It is empty if nothing is to be kept. */
  #name: string;
  #unwritten: WriteSave | null = null;
  #resting = false;
  #failing = false;

  constructor(name: string) {
    this.#name = name && `kocka/saves/${name}`;
    addEventListener("pagehide", () => this.#write());
    document.addEventListener("visibilitychange", () => this.#write());
  }

  /** Returns the stored file, or null. One that is damaged is set aside, and a newer one is left alone. */
  read(engine: Engine): Uint8Array | null {
    const file = this.#stored();
    const trouble = file && engine.checkSave(file);
    if (!trouble) {
      return file;
    }
    if (!trouble.newer && storage.set(`${this.#name}.damaged-${Date.now()}`, storage.get(this.#name) ?? "")) {
      storage.remove(this.#name);
      say(`Starting without a save, as ${trouble.problem}. It is set aside.`);
    } else {
      this.#name = "";
      say(`Nothing will be saved, as ${trouble.problem}.`);
    }
    return null;
  }

  #stored(): Uint8Array | null {
    const text = this.#name ? storage.get(this.#name) : null;
    if (text === null) {
      return null;
    }
    try {
      return fromBase64(text);
    } catch {
      return new TextEncoder().encode(text);
    }
  }

  /** Takes the engine's function that writes the save. The engine decides what to do about another tab's changes. */
  keep(write: WriteSave): void {
    this.#unwritten = write;
    if (!this.#resting) {
      this.#writeAndRest();
    }
  }

  #writeAndRest(): void {
    this.#resting = this.#unwritten !== null && this.#name !== "";
    if (this.#resting) {
      this.#write();
      setTimeout(() => this.#writeAndRest(), REST);
    }
  }

  #write(): void {
    if (this.#unwritten === null || !this.#name) {
      return;
    }
    const written = this.#unwritten({
      read: () => this.#stored(),
      write: (file) => put(this.#name, file),
      writeAside: (name, file) => {
        const aside = name || `${this.#name}.backup-${Date.now()}`;
        return put(aside, file) ? aside : null;
      },
      say: (message) => say(`${message[0].toUpperCase()}${message.slice(1)}.`),
    });
    if (written) {
      this.#unwritten = null;
    } else if (!this.#failing) {
      say("The browser does not let this page save. The last save stays.");
    }
    this.#failing = !written;
  }
}

function put(name: string, file: Uint8Array): boolean {
  return storage.set(name, btoa(Array.from(file, (byte) => String.fromCharCode(byte)).join("")));
}
