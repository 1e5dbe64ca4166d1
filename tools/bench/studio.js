// watch times the next key or press of the mouse, until the animation frame in which a part of the game's picture has changed.
globalThis.latencies = [];
globalThis.watch = (left, top, width, height) => {
  const look = () => {
    let colours = "";
    for (let i = 0; i < width * height; i++) {
      colours += kocka.game.pixel(left + (i % width), top + Math.floor(i / width));
    }
    return colours;
  };
  const before = look();
  const begun = new AbortController();
  const begin = ({ timeStamp }) => {
    begun.abort();
    const check = () => (look() === before ? requestAnimationFrame(check) : latencies.push(performance.now() - timeStamp));
    requestAnimationFrame(check);
  };
  addEventListener("keydown", begin, { capture: true, signal: begun.signal });
  addEventListener("pointerdown", begin, { capture: true, signal: begun.signal });
};
