let program: Promise<WebAssembly.Module> | undefined;

/** Fetches and compiles the engine, once for all workers. */
export function loadProgram(): Promise<WebAssembly.Module> {
  program ??= compile();
  return program;
}

async function compile(): Promise<WebAssembly.Module> {
  // It is gzipped because few static hosts compress WebAssembly, and not named .gz because some would then unpack it.
  const response = await fetch("engine.bin");
  if (!response.ok || !response.body) {
    throw new Error(`The server did not send engine.bin (status ${response.status}).`);
  }
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}
