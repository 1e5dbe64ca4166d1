import type { CanvasHTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Bytes } from "../project/project";
import { boundsOf, type Rect, type Size } from "./raster";

export function canvasOf(rgba: Bytes, { width, height }: Size): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, 4 * width * height);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
  return canvas;
}

interface Props extends Omit<CanvasHTMLAttributes<HTMLCanvasElement>, "part"> {
  image: OffscreenCanvas;
  part?: Rect;
  /** Without it, a style sheet gives the size. */
  zoom?: number;
}

/** Shows a picture, or a part of one. */
export function Thumbnail({ image, part = boundsOf(image), zoom, ...attributes }: Props) {
  const element = useRef<HTMLCanvasElement>(null);
  const { x, y, width, height } = part;
  useLayoutEffect(() => {
    const context = element.current?.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(image, -x, -y);
  }, [image, x, y, width, height]);
  const style = zoom ? { width: `${width * zoom}px`, height: `${height * zoom}px` } : undefined;
  return <canvas ref={element} width={width} height={height} style={style} {...attributes} />;
}
