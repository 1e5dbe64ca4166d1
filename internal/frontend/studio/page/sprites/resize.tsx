import { useSignal } from "@preact/signals";
import { MOST_PICTURE_PIXELS } from "../project/machine";
import { setter } from "../ui/commands";
import { NumberField } from "../ui/fields";
import { DialogForm, showDialog } from "../ui/overlays";
import { boundsOf, contains, type Size } from "../ui/raster";
import type { Editor } from "./editor";
import { withBlank } from "./palette";
import { crop } from "./sheet";

const MOST_UNITS = 4096;

function cutsOff(editor: Editor, size: Size): boolean {
  const { pixels, width, palette } = editor.sheet;
  const clear = palette.map((_, index) => editor.isClear(index));
  return pixels.some((index, i) => !clear[index] && !contains(size, { x: i % width, y: Math.floor(i / width) }));
}

/** Adds or removes cells on the right and below. A picture that is not cut into cells is measured in pixels. */
export async function resizeSheet(editor: Editor): Promise<void> {
  const { cells, use, sheet } = editor;
  const inCells =
    use?.kind === "image" || (use?.kind !== "bitmap" && sheet.width % cells.size.width === 0 && sheet.height % cells.size.height === 0);
  const unit = inCells ? cells.size : { width: 1, height: 1 };
  const wanted = await showDialog<Size>(`Resize ${editor.path}`, ({ close }) => {
    const across = useSignal(Math.ceil(sheet.width / unit.width));
    const down = useSignal(Math.ceil(sheet.height / unit.height));
    const size = { width: across.value * unit.width, height: down.value * unit.height };
    const tooLarge = size.width * size.height > MOST_PICTURE_PIXELS ? "A picture may have up to 4 million pixels." : undefined;
    return (
      <DialogForm action="Resize" problem={tooLarge} submit={() => close(size)} cancel={close}>
        <NumberField label={inCells ? "Cells across" : "Width"} min={1} max={MOST_UNITS} value={across.value} onChange={setter(across)} />
        <NumberField label={inCells ? "Cells down" : "Height"} min={1} max={MOST_UNITS} value={down.value} onChange={setter(down)} />
        <p class="faint">{`It will be ${size.width}×${size.height} pixels. The picture stays in the top left corner.`}</p>
        {inCells && cells.down > 1 && across.value !== cells.across && (
          <p class="sprites-caution">The cells below the first row get other numbers.</p>
        )}
        {cutsOff(editor, size) && <p class="sprites-caution">Some of what is drawn will be cut off.</p>}
      </DialogForm>
    );
  });
  if (wanted) {
    const grows = wanted.width > editor.sheet.width || wanted.height > editor.sheet.height;
    const { sheet: base, blank } = grows ? withBlank(editor.sheet, editor.rules) : { sheet: editor.sheet, blank: 0 };
    await editor.change(crop(base, boundsOf(wanted), blank));
    editor.select(undefined);
    editor.frame(editor.oneCell.value);
  }
}
