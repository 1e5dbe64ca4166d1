/** What a worker runs. It is all fetched at the start, so that workers can still start when the server has stopped. */
export interface Program {
  module: WebAssembly.Module;
  /** The address of the worker's script, in memory. */
  script: string;
}

let program: Promise<Program> | undefined;

export function loadProgram(): Promise<Program> {
  program ??= Promise.all([compileEngine(), keepScript()]).then(([module, script]) => ({ module, script }));
  return program;
}

async function fetchBody(name: string): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const response = await fetch(name);
  if (!response.ok || !response.body) {
    throw new Error(`The server did not send ${name} (status ${response.status}).`);
  }
  return response.body;
}

async function compileEngine(): Promise<WebAssembly.Module> {
  // It is gzipped because few static hosts compress WebAssembly, and not named .gz because some would then unpack it.
  const unpacked = (await fetchBody("engine.bin")).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

async function keepScript(): Promise<string> {
  const script = new Response(await fetchBody("worker.js"), { headers: { "Content-Type": "text/javascript" } });
  return URL.createObjectURL(await script.blob());
}
