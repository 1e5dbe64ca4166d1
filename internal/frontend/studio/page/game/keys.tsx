import { status } from "./console";
import { controls } from "./start";

/** Returns the key that presses a button of the first pad. */
export function keyOf(button: string): string {
  return controls.value?.keyboard.prompt({ player: 0, bit: controls.value.buttons.indexOf(button) }) ?? "";
}

/** Lists the keys of both pads, with what the cartridge calls each button. */
export function KeyList() {
  const names = status.value.buttons;
  const keys = (player: number, bit: number) => controls.value?.keyboard.prompt({ player, bit });
  return (
    <table class="game-keys">
      <thead>
        <tr>
          <th>Button</th>
          <th>Pad 1</th>
          <th>Pad 2</th>
          <th>In this game</th>
        </tr>
      </thead>
      <tbody>
        {controls.value?.buttons.map((button, bit) => (
          <tr key={button}>
            <td class="mono">{button}</td>
            {[0, 1].map((player) => (
              <td key={player}>
                <kbd>{keys(player, bit)}</kbd>
              </td>
            ))}
            <td>{names[bit]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
