import { type Editor, fileOnShow, filesOf, reveal } from "../shell/navigation";
import type { Command } from "./commands";
import { icons } from "./icons";
import { Menu } from "./menu";

/** Chooses among an editor's files, at the start of its toolbar. The commands, such as making a new one, come after them. */
export function FilePicker({ editor, commands }: { editor: Editor; commands: readonly Command[] }) {
  const path = fileOnShow(editor);
  const files = filesOf(editor).map((file) => ({ title: file, pressed: file === path, run: () => reveal({ path: file }) }));
  const asText = { title: "Open as text", icon: icons.code, run: () => reveal({ path }, "code") };
  return (
    <Menu label="File" items={[...files, "-", ...commands, ...(editor === "sprites" ? [] : [asText])]}>
      <b class="clip" style={{ maxWidth: "200px" }}>
        {path}
      </b>
    </Menu>
  );
}
