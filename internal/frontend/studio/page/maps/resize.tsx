import { useSignal } from "@preact/signals";
import { SCREEN } from "../project/machine";
import { setter } from "../ui/commands";
import { NumberField } from "../ui/fields";
import { DialogForm, notify, showDialog } from "../ui/overlays";
import type { Point, Size } from "../ui/raster";
import { resized } from "./model/layers";
import { MOST_CONSOLE_SIDE, pixelSize, refuseSize, type TileMap } from "./model/map";
import type { Session } from "./session";

const anchors = ["Top", "Middle", "Bottom"].flatMap((row, y) =>
  ["left", "centre", "right"].map((column, x) => ({ title: `${row} ${column}`, x: x / 2, y: y / 2 })),
);

/** Asks for a size in tiles, and says how many screens that is. */
export function SizeFields({ size, cell, onChange }: { size: Size; cell: Size; onChange(size: Size): void }) {
  const pixels = pixelSize({ ...size, cell } as TileMap);
  const screens = (length: number, screen: number) => Number((length / screen).toFixed(1));
  return (
    <>
      <div class="row">
        <NumberField
          label="Columns"
          min={1}
          max={MOST_CONSOLE_SIDE}
          value={size.width}
          onChange={(width) => onChange({ ...size, width })}
        />
        <NumberField
          label="Rows"
          min={1}
          max={MOST_CONSOLE_SIDE}
          value={size.height}
          onChange={(height) => onChange({ ...size, height })}
        />
      </div>
      <p class="faint map-note">
        {`${pixels.width} × ${pixels.height} pixels, or ${screens(pixels.width, SCREEN.width)} × ${screens(pixels.height, SCREEN.height)} screens`}
      </p>
    </>
  );
}

function refuseResizing({ infinite, layers }: TileMap): string {
  const stuck = layers.find(({ problem }) => problem);
  return stuck
    ? `The map cannot be resized, because of the layer "${stuck.name}". ${stuck.problem}`
    : infinite
      ? "An infinite map has no size."
      : "";
}

export async function askToResize(session: Session): Promise<void> {
  const { map } = session;
  if (refuseResizing(map)) {
    notify(refuseResizing(map));
    return;
  }
  const answer = await showDialog<{ size: Size; anchor: Point }>("Resize the map", ({ close }) => {
    const size = useSignal<Size>({ width: map.width, height: map.height });
    const anchor = useSignal(anchors[0]);
    const submit = () => close({ size: size.value, anchor: anchor.value });
    return (
      <DialogForm action="Resize" problem={refuseSize(size.value, map.cell)} submit={submit} cancel={close}>
        <SizeFields size={size.value} cell={map.cell} onChange={setter(size)} />
        <div class="field">
          <span>Keep the</span>
          <div class="map-anchors">
            {anchors.map((value) => (
              <button
                key={value.title}
                type="button"
                aria-label={value.title}
                aria-pressed={value === anchor.value}
                onClick={() => (anchor.value = value)}
              />
            ))}
          </div>
          {anchor.value.title.toLowerCase()}
        </div>
      </DialogForm>
    );
  });
  const now = session.document.value;
  if (answer && now && !refuseResizing(now)) {
    const { size, anchor } = answer;
    session.change(
      resized(now, size, { x: Math.trunc((size.width - now.width) * anchor.x), y: Math.trunc((size.height - now.height) * anchor.y) }),
    );
  }
}
