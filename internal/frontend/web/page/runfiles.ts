import type { RunFiles } from "./engine";

const STORE = "files";

/** RunDatabase keeps runs in IndexedDB, where they cannot take the room that saves have in localStorage. */
export class RunDatabase implements RunFiles {
  #name: string;

  constructor(saveName: string) {
    this.#name = `kocka/runs/${saveName}`;
  }

  names(): Promise<IDBValidKey[]> {
    return this.#ask("readonly", (store) => store.getAllKeys());
  }

  read(name: string): Promise<Uint8Array | undefined> {
    return this.#ask("readonly", (store) => store.get(name));
  }

  write(name: string, file: Uint8Array): Promise<unknown> {
    return this.#ask("readwrite", (store) => store.put(file, name));
  }

  remove(name: string): Promise<unknown> {
    return this.#ask("readwrite", (store) => store.delete(name));
  }

  // No connection stays open, as the browser would end it when the user clears the site's data.
  async #ask<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    let database: IDBDatabase | undefined;
    try {
      database = await this.#open();
      const transaction = database.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new Error(full ? "the browser's storage is full" : "the browser does not let this page store runs");
    } finally {
      database?.close();
    }
  }

  #open(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.#name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }
}
