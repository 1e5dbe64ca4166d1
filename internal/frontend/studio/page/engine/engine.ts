import { type Bytes, project } from "../project/project";
import type { FromWorker, Packed, ToWorker } from "./messages";
import { loadProgram, type Program } from "./program";

/** Methods are declared as a function's type: `"name.method"(params: Params): Result`. A field named `bytes` travels as binary. */
type Method = (params: never) => unknown;

export type None = Record<string, never>;

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Every engine has these events. After a crash, the next call starts a new worker. */
interface OwnEvents {
  crash: { message: string };
}

interface Running {
  /** It is undefined until the program has loaded, and the messages wait in the queue. */
  worker?: Worker;
  queue: ToWorker[];
  unfollow(): void;
}

/** Engine is one worker, with a copy of the project that follows each change. Its first call starts it. */
export class Engine<Methods extends Record<keyof Methods, Method>, Events = unknown> {
  #name: string;
  #running: Running | null = null;
  #lastID = 0;
  #pending = new Map<number, Pending>();
  #listeners = new Map<PropertyKey, Set<(value: never) => void>>();

  constructor(name: string) {
    this.#name = name;
  }

  /** Returns the same engine with the methods and events of another service. */
  as<Others extends Record<keyof Others, Method>, OtherEvents = unknown>(): Engine<Others, OtherEvents> {
    return this as unknown as Engine<Others, OtherEvents>;
  }

  /** Runs a method, which sees all earlier changes to the project. Aborting the signal ends its context, and it still answers. */
  call<M extends keyof Methods & string>(
    method: M,
    params: Parameters<Methods[M]>[0],
    signal?: AbortSignal,
  ): Promise<ReturnType<Methods[M]>> {
    this.#running ??= this.#start();
    const id = ++this.#lastID;
    this.#send({ kind: "call", id, method, ...pack(params) });
    signal?.addEventListener("abort", () => this.#send({ kind: "cancel", id }), { once: true });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** Returns the function that ends the listening. */
  on<E extends keyof (Events & OwnEvents)>(event: E, listener: (value: (Events & OwnEvents)[E]) => void): () => void {
    const listeners = this.#listeners.get(event) ?? new Set();
    this.#listeners.set(event, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Ends the worker at once, whatever it is doing. The calls under way fail with an AbortError. */
  stop(reason: Error = new DOMException("The work was stopped.", "AbortError")): void {
    this.#running?.worker?.terminate();
    this.#running?.unfollow();
    this.#running = null;
    for (const { reject } of this.#pending.values()) {
      reject(reason);
    }
    this.#pending.clear();
  }

  #start(): Running {
    const running: Running = {
      queue: project.paths.peek().map((path) => fileMessage(path, project.peek(path))),
      unfollow: project.onChange(({ path, bytes }) => this.#send(fileMessage(path, bytes))),
    };
    loadProgram().then(
      (program) => this.#running === running && this.#spawn(running, program),
      () => {}, // the page says why it cannot start
    );
    return running;
  }

  #spawn(running: Running, { module, script }: Program): void {
    const worker = new Worker(script, { name: this.#name });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#running === running && this.#take(data);
    worker.onerror = (event) => this.#running === running && this.#crash(event.message || "The engine cannot be loaded.");
    running.worker = worker;
    for (const message of [{ kind: "start", program: module }, ...running.queue.splice(0)]) {
      worker.postMessage(message);
    }
  }

  #send(message: ToWorker): void {
    if (this.#running?.worker) {
      this.#running.worker.postMessage(message);
    } else {
      this.#running?.queue.push(message);
    }
  }

  #take(message: FromWorker): void {
    if (message.kind === "crash") {
      this.#crash(message.message);
    } else if (message.kind === "event") {
      this.#emit(message.event, unpack(message));
    } else {
      const pending = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (message.kind === "reply") {
        pending?.resolve(unpack(message));
      } else {
        pending?.reject(new Error(message.message));
      }
    }
  }

  #crash(message: string): void {
    this.stop(new Error(message));
    this.#emit("crash", { message });
  }

  #emit(event: string, value: unknown): void {
    for (const listener of this.#listeners.get(event) ?? []) {
      listener(value as never);
    }
  }
}

/** The worker for calls that take a moment. Use `tools.as<Methods>()`. */
export const tools = new Engine<None>("tools");

/** No call has the id 0, so nobody waits for the answer. */
function fileMessage(path: string, bytes: Bytes | undefined): ToWorker {
  return { kind: "call", id: 0, method: bytes ? "files.put" : "files.remove", json: JSON.stringify({ path }), bytes };
}

function pack(value: unknown): Packed {
  if (typeof value === "object" && value !== null && "bytes" in value && value.bytes instanceof Uint8Array) {
    return { json: JSON.stringify({ ...value, bytes: undefined }), bytes: value.bytes as Bytes };
  }
  return { json: JSON.stringify(value) };
}

function unpack({ json, bytes }: Packed): unknown {
  return bytes ? { ...JSON.parse(json), bytes } : JSON.parse(json);
}
