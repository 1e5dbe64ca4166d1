import { useLayoutEffect, useRef } from "preact/hooks";
import type { Rect } from "../ui/raster";

/** Shows a part of a picture, at a zoom. */
export function Thumbnail({ label, image, part, zoom }: { label: string; image: OffscreenCanvas; part: Rect; zoom: number }) {
  const element = useRef<HTMLCanvasElement>(null);
  const { x, y, width, height } = part;
  useLayoutEffect(() => {
    const context = element.current?.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(image, -x, -y);
  }, [image, x, y, width, height]);
  return (
    <canvas
      ref={element}
      class="sprites-thumbnail"
      aria-label={label}
      width={width}
      height={height}
      style={{ width: `${width * zoom}px`, height: `${height * zoom}px` }}
    />
  );
}
