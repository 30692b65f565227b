import { type RefObject, useLayoutEffect, useState } from "react";
import type { Pen } from "./pen";

export interface Size {
  width: number;
  height: number;
}

/** The element's inner size, kept up to date. */
export function useSize(element: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const observer = new ResizeObserver(() => setSize({ width: target.clientWidth, height: target.clientHeight }));
    observer.observe(target);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** A pen that draws in CSS pixels, sharp on any screen. Null while the canvas has no size. */
export function penFor(canvas: HTMLCanvasElement | null, { width, height }: Size): Pen | null {
  if (!canvas || width <= 0 || height <= 0) return null;
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  // Setting a size reallocates the canvas, even to the same value.
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  const pen = canvas.getContext("2d");
  pen?.setTransform(across / width, 0, 0, down / height, 0, 0);
  return pen;
}
