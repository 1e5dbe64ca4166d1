import { encode } from "fast-png";
import type { Bytes } from "../project/project";
import type { Sheet } from "./sheet";

/** Writes an indexed PNG, of a byte for each pixel. */
export function encodeSheet({ width, height, pixels, palette }: Sheet): Bytes {
  // fast-png leaves each 255 out of the list of opacities, which moves the rest. It writes -1 as 255.
  const hasOpacities = palette.some((colour) => colour[3] !== 0xff);
  const entries = palette.map(([red, green, blue, alpha]) =>
    hasOpacities ? [red, green, blue, alpha === 0xff ? -1 : alpha] : [red, green, blue],
  );
  return encode({ width, height, data: pixels, channels: 1, depth: 8, palette: entries }).slice();
}
