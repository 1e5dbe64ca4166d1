export function GameView() {
  return <div style={{ aspectRatio: "16 / 9", background: "black" }} />;
}
