import { computed, type Signal, signal } from "@preact/signals";
import { memoized } from "../project/memoized";
import type { Rect } from "../ui/raster";
import { read } from "./files";
import { FLIP_X, FLIP_Y, TURNED } from "./model/grid";
import { type ImageFile, pictureSize, type Tile } from "./model/tilesets";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const decoded = new Map<string, { bytes?: Uint8Array; picture: Signal<ImageBitmap | undefined> }>();

/** Counts the pictures that have been decoded, for those who keep drawings of them. */
export const picturesVersion = signal(0);

async function decode(bytes: Uint8Array<ArrayBuffer> | undefined, { path, transparent }: ImageFile): Promise<ImageBitmap> {
  const { width, height } = pictureSize(path, () => bytes);
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), { colorSpaceConversion: "none" });
  if (!transparent) {
    return bitmap;
  }
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(bitmap, 0, 0);
  const image = pen.getImageData(0, 0, width, height);
  const key = Number.parseInt(transparent, 16);
  for (let i = 0; i < image.data.length; i += 4) {
    if (((image.data[i] << 16) | (image.data[i + 1] << 8) | image.data[i + 2]) === key) {
      image.data[i + 3] = 0;
    }
  }
  return createImageBitmap(image);
}

function latestPicture(image: ImageFile): ImageBitmap | undefined {
  const key = `${image.transparent}/${image.path}`;
  const entry = decoded.get(key) ?? { picture: signal<ImageBitmap | undefined>(undefined) };
  const bytes = read(image.path);
  decoded.set(key, entry);
  if (bytes !== entry.bytes) {
    entry.bytes = bytes;
    void decode(bytes, image)
      .catch(() => undefined)
      .then((picture) => {
        if (entry.bytes === bytes) {
          picturesVersion.value++;
          entry.picture.value = picture;
        }
      });
  }
  return entry.picture.value;
}

const followed = memoized((image: ImageFile) => computed(() => latestPicture(image)));

/** Returns a picture of the project, and follows it. While a new version is being decoded, it returns the last. */
export function pictureOf(image: ImageFile): ImageBitmap | undefined {
  return followed(image).value;
}

/** Draws a tile into a box, with the flips of a cell. */
export function drawTile(pen: Pen, { image, source }: Tile, cell: number, box: Rect): void {
  const picture = pictureOf(image);
  if (!picture) {
    return;
  }
  if ((cell & (FLIP_X | FLIP_Y | TURNED)) === 0) {
    pen.drawImage(picture, source.x, source.y, source.width, source.height, box.x, box.y, box.width, box.height);
    return;
  }
  pen.save();
  pen.translate(box.x + box.width / 2, box.y + box.height / 2);
  pen.scale(cell & FLIP_X ? -box.width : box.width, cell & FLIP_Y ? -box.height : box.height);
  if (cell & TURNED) {
    pen.transform(0, 1, 1, 0, 0, 0);
  }
  pen.drawImage(picture, source.x, source.y, source.width, source.height, -0.5, -0.5, 1, 1);
  pen.restore();
}
