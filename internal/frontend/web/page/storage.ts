/** Store is a browser's storage, which it may forbid or find full. */
class Store {
  #open: () => Storage;

  constructor(open: () => Storage) {
    this.#open = open;
  }

  get(name: string): string | null {
    try {
      return this.#open().getItem(name);
    } catch {
      return null;
    }
  }

  /** Reports whether the value is kept. If it is not, the old one stays. */
  set(name: string, value: string): boolean {
    try {
      this.#open().setItem(name, value);
      return true;
    } catch {
      return false;
    }
  }

  remove(name: string): void {
    if (this.get(name) !== null) {
      this.#open().removeItem(name);
    }
  }

  namesUnder(prefix: string): string[] {
    try {
      return Object.keys(this.#open()).filter((name) => name.startsWith(prefix));
    } catch {
      return [];
    }
  }

  /** Returns the fields of a stored JSON object of version 1. Anything else has none. */
  read(name: string): Record<string, unknown> {
    try {
      const fields = JSON.parse(this.get(name) ?? "");
      return fields.version === 1 ? fields : {};
    } catch {
      return {};
    }
  }

  /** Changes some fields of such an object. It keeps the others, which another tab may have changed. */
  update(name: string, fields: object): boolean {
    return this.set(name, JSON.stringify({ version: 1, ...this.read(name), ...fields }));
  }
}

export const storage = new Store(() => localStorage);

/** This lasts through a reload, but belongs to one tab. */
export const tabStorage = new Store(() => sessionStorage);

/** Calls load now, and whenever another tab changes what is stored under the name. */
export function follow(name: string, load: (fields: Record<string, unknown>) => void): void {
  load(storage.read(name));
  addEventListener("storage", (event) => {
    if (event.key === name) {
      load(storage.read(name));
    }
  });
}

/** Reports whether a stored value has a list for each of so many buttons. */
export function isListPerButton(value: unknown, buttons: number, type: "string" | "number"): boolean {
  const isList = (list: unknown) => Array.isArray(list) && list.every((input) => typeof input === type);
  return Array.isArray(value) && value.length === buttons && value.every(isList);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
}
