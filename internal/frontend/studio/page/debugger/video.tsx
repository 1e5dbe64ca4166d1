import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { setter } from "../ui/commands";
import { Select } from "../ui/fields";
import { Empty, StatusLine } from "../ui/panels";
import type { Point, Rect, Size } from "../ui/raster";
import { useSize } from "../ui/size";
import { canvasOf, Thumbnail } from "../ui/thumbnail";
import { askAboutPart } from "./finding";
import { oneAtATime } from "./requests";
import { debug, type Item, type ViewKind } from "./service";
import { moment } from "./state";

const MOST_ZOOM = { tiles: 4, back: 3, front: 3, sprites: 4, palettes: 12 };
const PADDING = 16;

const palette = signal<number | null>(null);
const palettes = [[null, "as used"] as const, ...Array.from({ length: 8 }, (_, number) => [number, String(number)] as const)];

const legends: Record<ViewKind, string> = {
  tiles: "The 512 tiles in the console's memory.",
  back: "MAP_BACK. The outline is what the screen shows.",
  front: "MAP_FRONT. The outline is what the screen shows.",
  sprites: "The visible sprites, from the front one.",
  palettes: "The eight palettes, one in each row.",
};

/** Shows a part of video memory. It needs a key for each kind. */
export function VideoView({ kind }: { kind: ViewKind }) {
  const stage = useRef<HTMLDivElement>(null);
  const room = useSize(stage);
  const view = useSignal<{ picture: OffscreenCanvas; screen: Rect | null } | null>(null);
  const item = useSignal<Item | null>(null);
  const pointer = useRef<Point | null>(null);
  const itemAt = (at: Point) => debug.call("debug.item", { kind, palette: palette.peek(), ...at });

  const describe = useMemo(
    () =>
      oneAtATime(async () => {
        const found = pointer.current && (await itemAt(pointer.current));
        item.value = pointer.current && found?.name ? found : null;
      }),
    [],
  );
  const refresh = useMemo(
    () =>
      oneAtATime(async () => {
        const seen = await debug.call("debug.view", { kind, palette: palette.peek() });
        view.value = { picture: canvasOf(seen.bytes, seen), screen: seen.screen };
        describe();
      }),
    [],
  );
  useEffect(() => void refresh(), [moment.value, palette.value]);

  const { picture, screen } = view.value ?? {};
  const size: Size = picture ?? { width: 1, height: 1 };
  const fits = Math.min((room.width - PADDING) / size.width, (room.height - PADDING) / size.height, MOST_ZOOM[kind]);
  const zoom = fits >= 1 ? Math.floor(fits) : Math.max(fits, 0.5);
  const placed = ({ x, y, width, height }: Rect) => ({
    left: `${x * zoom}px`,
    top: `${y * zoom}px`,
    width: `${width * zoom}px`,
    height: `${height * zoom}px`,
  });
  const pointOf = (event: MouseEvent): Point => ({ x: Math.floor(event.offsetX / zoom), y: Math.floor(event.offsetY / zoom) });
  const hover = (at: Point | null) => {
    pointer.current = at;
    describe();
  };
  const isEmpty = kind === "sprites" && picture && picture.width < 8;
  return (
    <>
      <div class="debug-stage grow" ref={stage}>
        {isEmpty && <Empty>No sprite is visible in this frame.</Empty>}
        {picture && !isEmpty && (
          <div class="debug-video" style={{ width: `${size.width * zoom}px`, height: `${size.height * zoom}px` }}>
            <Thumbnail
              image={picture}
              aria-label={legends[kind]}
              onPointerMove={(event) => hover(pointOf(event))}
              onPointerLeave={() => hover(null)}
              onClick={async (event) => askAboutPart(await itemAt(pointOf(event)))}
            />
            {screen &&
              [0, 1, 2, 3].map((wrap) => (
                <span
                  key={wrap}
                  class="debug-screen"
                  style={placed({ ...screen, x: screen.x - (wrap & 1) * size.width, y: screen.y - (wrap >> 1) * size.height })}
                />
              ))}
            {item.value && <span class="debug-outline" style={placed(item.value.bounds)} />}
          </div>
        )}
      </div>
      <StatusLine>
        <span class="grow clip">
          {item.value ? (
            <>
              <b class="debug-subject">{item.value.name}</b> {item.value.details}. Click: who wrote this?
            </>
          ) : (
            `${legends[kind]} Point at one, or click it.`
          )}
        </span>
        {kind === "tiles" && <Select label="Palette" value={palette.value} choices={palettes} onChange={setter(palette)} />}
      </StatusLine>
    </>
  );
}
