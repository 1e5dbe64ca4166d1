// A worker that runs one copy of the Go engine. The build puts Go's wasm_exec.js in front of it.

import type { FromWorker, Packed, ToWorker } from "./messages";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

type Bytes = Packed["bytes"];

const early: ToWorker[] = [];
let take = (message: ToWorker): void => {
  early.push(message);
};

function send(message: FromWorker, bytes?: Bytes): void {
  postMessage(message, { transfer: bytes ? [bytes.buffer] : [] });
}

const kockaHost = {
  reply: (id: number, json: string, bytes: Bytes) => send({ kind: "reply", id, json, bytes }, bytes),
  fail: (id: number, message: string) => send({ kind: "fail", id, message }),
  emit: (event: string, json: string, bytes: Bytes) => send({ kind: "event", event, json, bytes }, bytes),
  ready(call: (id: number, method: string, json: string, bytes: Bytes) => void, cancel: (id: number) => void) {
    // Go is still on the stack, and a call from here would not start its goroutine before the next one does.
    queueMicrotask(() => {
      take = (message) => {
        if (message.kind === "call") {
          call(message.id, message.method, message.json, message.bytes);
        } else if (message.kind === "cancel") {
          cancel(message.id);
        }
      };
      early.splice(0).forEach(take);
    });
  },
};

async function run(program: WebAssembly.Module): Promise<never> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  // Translated cartridges work on the console in place.
  Object.assign(globalThis, { kockaHost, kockaMemory: instance.exports.mem });
  await go.run(instance);
  throw new Error("The engine has crashed.");
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    run(data.program).catch((error: Error) => send({ kind: "crash", message: error.message }));
  } else {
    take(data);
  }
});
