// Save keeps one cartridge's save file in the browser's storage, in base64.
class Save {
  // REST spares the storage a cartridge that changes its save in every frame.
  static REST = 250;

  // name is empty if nothing is to be kept.
  #name;
  #say;
  #unwritten = null;
  #resting = false;
  #failing = false;

  constructor(name, say) {
    this.#name = name && `kocka/saves/${name}`;
    this.#say = say;
    addEventListener("pagehide", () => this.#write());
    document.addEventListener("visibilitychange", () => this.#write());
  }

  // read returns the stored file, or null. One that is damaged is set aside, and a newer one is left alone.
  read(engine) {
    const file = this.#stored();
    if (file === null) {
      return null;
    }
    const trouble = engine.checkSave(file);
    if (!trouble) {
      return file;
    }
    if (!trouble.newer && storage.set(`${this.#name}.damaged-${Date.now()}`, storage.get(this.#name))) {
      storage.remove(this.#name);
      this.#say(`Starting without a save, as ${trouble.problem}. It is set aside.`);
    } else {
      this.#name = "";
      this.#say(`Nothing will be saved, as ${trouble.problem}.`);
    }
    return null;
  }

  #stored() {
    const text = this.#name ? storage.get(this.#name) : null;
    try {
      return text === null ? null : fromBase64(text);
    } catch {
      return new TextEncoder().encode(text);
    }
  }

  #put(name, file) {
    return storage.set(name, btoa(Array.from(file, (byte) => String.fromCharCode(byte)).join("")));
  }

  // keep takes the engine's function that writes the save. The engine decides what to do about another tab's changes.
  keep(write) {
    this.#unwritten = write;
    if (!this.#resting) {
      this.#writeAndRest();
    }
  }

  #writeAndRest() {
    this.#resting = this.#unwritten !== null && this.#name !== "";
    if (this.#resting) {
      this.#write();
      setTimeout(() => this.#writeAndRest(), Save.REST);
    }
  }

  #write() {
    if (this.#unwritten === null || !this.#name) {
      return;
    }
    const written = this.#unwritten({
      read: () => this.#stored(),
      write: (file) => this.#put(this.#name, file),
      writeAside: (name, file) => {
        name ||= `${this.#name}.backup-${Date.now()}`;
        return this.#put(name, file) ? name : null;
      },
      say: (message) => this.#say(`${message[0].toUpperCase()}${message.slice(1)}.`),
    });
    if (written) {
      this.#unwritten = null;
    } else if (!this.#failing) {
      this.#say("The browser does not let this page save. The last save stays.");
    }
    this.#failing = !written;
  }
}
