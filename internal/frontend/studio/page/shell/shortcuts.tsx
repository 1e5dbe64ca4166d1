import { activeCommands, keyLabels } from "../ui/commands";
import { showDialog } from "../ui/overlays";

/** Lists the shortcuts that work now. */
export function showShortcuts(): void {
  const groups = new Map<string, Map<string, string[]>>();
  for (const { group, commands } of activeCommands()) {
    for (const command of commands.filter(({ keys }) => keys)) {
      groups.set(group, (groups.get(group) ?? new Map()).set(command.title, keyLabels(command)));
    }
  }
  const body = () => (
    <div class="shortcuts">
      {[...groups].map(([group, commands]) => (
        <section key={group}>
          <h3>{group}</h3>
          {[...commands].map(([title, labels]) => (
            <p key={title}>
              <span>{title}</span>
              {labels.map((label) => (
                <kbd key={label}>{label}</kbd>
              ))}
            </p>
          ))}
        </section>
      ))}
    </div>
  );
  void showDialog("Keyboard shortcuts", body, { wide: true });
}
