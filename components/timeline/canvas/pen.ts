import type { Tone } from "@/lib/model/timeline";

export type Pen = CanvasRenderingContext2D;

// The page's own list, in app/globals.css.
const FAMILY =
  '-apple-system, BlinkMacSystemFont, "Segoe UI", "Adwaita Sans", Roboto, "Noto Sans", "Liberation Sans", system-ui, sans-serif';
export const FONT = `11px ${FAMILY}`;
export const BOLD_FONT = `600 11px ${FAMILY}`;

export function fillRect(
  pen: Pen,
  color: string,
  x: number,
  y: number,
  width: number,
  height: number,
  alpha = 1,
): void {
  pen.globalAlpha = alpha;
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
}

export function verticalLine(pen: Pen, color: string, x: number, from: number, to: number, alpha = 1): void {
  fillRect(pen, color, Math.round(x), from, 1, to - from, alpha);
}

/** Traces the shape that tells a tone without colour: a diamond is critical, a triangle a warning, a dot the rest. */
export function traceSymbol(pen: Pen, tone: Tone, x: number, y: number, radius: number): void {
  pen.beginPath();
  if (tone === "critical") {
    pen.moveTo(x, y - radius);
    pen.lineTo(x + radius, y);
    pen.lineTo(x, y + radius);
    pen.lineTo(x - radius, y);
  } else if (tone === "warning") {
    pen.moveTo(x, y - radius);
    pen.lineTo(x + radius, y + radius * 0.8);
    pen.lineTo(x - radius, y + radius * 0.8);
  } else pen.arc(x, y, radius * 0.65, 0, 2 * Math.PI);
  pen.closePath();
}

/** Draws as much of the text as fits, or nothing if too little would. */
export function fitText(pen: Pen, text: string, x: number, y: number, room: number): void {
  if (room < 24) return;
  const width = pen.measureText(text).width;
  const kept = Math.floor((text.length * room) / width) - 2;
  if (width <= room) pen.fillText(text, x, y);
  else if (kept >= 4) pen.fillText(`${text.slice(0, kept)}…`, x, y, room);
}

/** A rounded label. */
export interface Tag {
  text: string;
  left: number;
  right: number;
}

/** Its left edge is at `x`, moved as needed to stay within `limit`. */
export function placeTag(pen: Pen, text: string, x: number, limit: number): Tag {
  pen.font = BOLD_FONT;
  const width = pen.measureText(text).width + 10;
  const left = Math.max(0, Math.min(x, limit - width));
  return { text, left, right: left + width };
}

export function paintTag(pen: Pen, { text, left, right }: Tag, y: number, fill: string, ink: string): void {
  pen.font = BOLD_FONT;
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(left, y - 8, right - left, 16, 3);
  pen.fill();
  pen.fillStyle = ink;
  pen.fillText(text, left + 5, y + 0.5);
}

const hatches = new Map<string, CanvasPattern | null>();

export function hatchOf(pen: Pen, color: string): CanvasPattern | string {
  if (!hatches.has(color)) {
    const tile = new OffscreenCanvas(7, 7);
    const tilePen = tile.getContext("2d");
    if (tilePen) {
      tilePen.fillStyle = color;
      for (let step = 0; step < 7; step++) tilePen.fillRect(step, 6 - step, 1, 1);
    }
    hatches.set(color, pen.createPattern(tile, "repeat"));
  }
  return hatches.get(color) ?? color;
}
