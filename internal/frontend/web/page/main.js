async function startEngine(packed) {
  const unpacked = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), go.importObject);
  await go.run(instance);
  throw new Error("The console has crashed.");
}

{
  const config = JSON.parse(element("config").textContent);
  const player = new Player(config);
  globalThis.kockaPage = player;

  // kocka is for tests, and for the browser's console.
  globalThis.kocka = {
    frame: () => player.engine?.frame() ?? null,
    checksum: () => player.engine?.checksum() ?? null,
    word: (address) => player.engine?.word(Number(address)) ?? null,
    run: (frames) => player.run(frames),
  };

  startEngine(config.engine).catch((error) => {
    player.engine = null;
    player.end("This browser cannot run the game", String(error), true);
  });
}
