import { formatDuration } from "@/lib/model/time";
import { RULER_HEIGHT } from "./layout";
import { BOLD_FONT, fillRect, type Pen, tag, verticalLine } from "./pen";
import type { ChainMark, Scene } from "./scene";

const BADGE_RADIUS = 8;

export interface Badge {
  link: ChainMark;
  x: number;
  y: number;
}

/** Each link's number sits just before its start, or at the edge beyond which that lies; those of one row never overlap. */
export function placeBadges({ chain = [], scale, middleOf }: Pick<Scene, "chain" | "scale" | "middleOf">): Badge[] {
  const badges: Badge[] = [];
  const [least, most] = [BADGE_RADIUS + 2, scale.width - BADGE_RADIUS - 2];
  for (const link of chain) {
    const y = middleOf(link.row);
    if (y === null) continue;
    let x = Math.min(Math.max(scale.x(link.from) - BADGE_RADIUS - 3, least), most);
    const step = (x > scale.width / 2 ? -1 : 1) * (2 * BADGE_RADIUS + 6);
    while (badges.some((other) => other.y === y && Math.abs(other.x - x) < 2 * BADGE_RADIUS + 2)) x += step;
    badges.push({ link, x, y });
  }
  return badges;
}

export function paintChain(pen: Pen, scene: Scene): void {
  const { scale, colors, top, height } = scene;
  const clip = (x: number): number => Math.min(Math.max(x, -20), scale.width + 20);
  const badges = placeBadges(scene);
  for (const { link, y } of badges) {
    if (link.gap) {
      const [left, right] = [clip(scale.x(link.gap.from)), clip(scale.x(link.gap.to))];
      fillRect(pen, colors["critical-fill"], left, top, Math.max(1, right - left), height - top, 0.13);
      for (const x of [left, right]) verticalLine(pen, colors["critical-fill"], x, top, height, 0.6);
    }
    const [left, right] = [clip(scale.x(link.from)), clip(scale.x(link.to))];
    pen.beginPath();
    pen.roundRect(left - 1, y - 8.5, Math.max(2, right - left) + 2, 17, 4);
    pen.strokeStyle = colors.accent;
    pen.lineWidth = 1.5;
    pen.stroke();
  }
  for (const badge of badges) {
    const cause = badges.find(({ link }) => link.number === badge.link.cause);
    if (cause) paintArrow(pen, colors.accent, cause, badge);
  }
  pen.font = BOLD_FONT;
  pen.textAlign = "center";
  for (const { link, x, y } of badges) {
    if (link.failedAt !== null) paintDisc(pen, "×", scale.x(link.failedAt), y, colors.ink, colors.panel, colors.panel);
    paintDisc(pen, String(link.number), x, y, colors.accent, colors["on-accent"], colors.panel);
  }
  pen.textAlign = "left";
  pen.lineWidth = 1;
}

/** On the ruler, where it hides no bar. */
export function paintGapLabels(pen: Pen, { chain = [], scale, colors }: Scene): void {
  const gap = chain.find((link) => link.gap)?.gap;
  if (!gap || gap.to < scale.range.from || gap.from > scale.range.to) return;
  const text = `Gap of ${formatDuration(gap.to - gap.from)}`;
  tag(pen, text, scale.x(gap.from), RULER_HEIGHT / 2, scale.width, colors.critical, colors["on-accent"]);
}

function paintDisc(pen: Pen, text: string, x: number, y: number, fill: string, ink: string, ring: string): void {
  pen.beginPath();
  pen.arc(x, y, BADGE_RADIUS, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
  pen.strokeStyle = ring;
  pen.stroke();
  pen.fillStyle = ink;
  pen.fillText(text, x, y + 0.5);
}

/** It leaves the cause downwards and comes in level, as a branch does in a tree. */
function paintArrow(pen: Pen, color: string, from: Badge, to: Badge): void {
  const upright = Math.abs(to.x - from.x) < 2.5 * BADGE_RADIUS && to.y !== from.y;
  const [dx, dy] = upright ? [0, Math.sign(to.y - from.y)] : [Math.sign(to.x - from.x), 0];
  const [tipX, tipY] = [to.x - dx * (BADGE_RADIUS + 1), to.y - dy * (BADGE_RADIUS + 1)];
  const [baseX, baseY] = [tipX - 6 * dx, tipY - 6 * dy];
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  if (upright) pen.lineTo(baseX, baseY);
  else {
    // Along the line between two rows, so that it strikes out no label.
    const lineY = to.y - (Math.sign(to.y - from.y) || 1) * 10;
    const turnX = baseX - dx * Math.min(10, Math.abs(baseX - from.x));
    pen.lineJoin = "round";
    pen.lineTo(from.x, lineY);
    pen.lineTo(turnX, lineY);
    pen.quadraticCurveTo(turnX, baseY, baseX, baseY);
  }
  pen.strokeStyle = color;
  pen.stroke();
  pen.beginPath();
  pen.moveTo(tipX, tipY);
  pen.lineTo(baseX + 4 * dy, baseY + 4 * dx);
  pen.lineTo(baseX - 4 * dy, baseY - 4 * dx);
  pen.fillStyle = color;
  pen.fill();
}
