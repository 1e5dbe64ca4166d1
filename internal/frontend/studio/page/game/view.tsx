import "./game.css";
import { useLayoutEffect } from "preact/hooks";
import { Notice } from "./notice";
import { Screen } from "./screen";
import { startGame } from "./start";
import { Transport } from "./transport";

/** Is the running game. It stays mounted for as long as the page is open. */
export function GameView() {
  useLayoutEffect(startGame, []);
  return (
    <section class="game-view" aria-label="Game">
      <Screen />
      <Transport />
      <Notice />
    </section>
  );
}
