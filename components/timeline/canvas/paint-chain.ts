import { BADGE_RADIUS, isDisplaced, type PlacedStep, placeSteps } from "./chain-layout";
import { STEP_BAR } from "./layout";
import { looksOf } from "./paint-rows";
import { BOLD_FONT, fillRect, type Pen } from "./pen";
import type { Scene } from "./scene";

const [BAR_TOP, BAR_HEIGHT] = STEP_BAR;

/** Each link on its own row, with an arrow from its cause. Rows out of sight are drawn too, for the arrows' sake. */
export function paintChain(pen: Pen, scene: Scene): void {
  if (scene.steps.length === 0) return;
  const { scale, colors, stepsTop, height } = scene;
  pen.save();
  pen.beginPath();
  pen.rect(0, stepsTop, scale.width, height);
  pen.clip();
  pen.font = BOLD_FONT;
  const placed = placeSteps(scene.steps, scale, (text) => pen.measureText(text).width);
  const middleOf = (number: number): number => (scene.steps[number - 1]?.y ?? 0) + BAR_TOP + BAR_HEIGHT / 2;
  for (const own of placed) paintStep(pen, scene, own, middleOf(own.step.number));

  pen.lineWidth = 1.5;
  for (const { step, x } of placed) {
    const cause = placed[(step.cause ?? 0) - 1];
    if (!cause) continue;
    // Without both times, the arrow claims no order.
    pen.setLineDash(step.range && cause.step.range ? [] : [3, 3]);
    paintArrow(pen, colors.accent, [cause.x, middleOf(cause.step.number)], [x - BADGE_RADIUS, middleOf(step.number)]);
  }
  pen.setLineDash([]);
  pen.textAlign = "center";
  for (const own of placed) {
    const { step, x, bar } = own;
    const y = middleOf(step.number);
    if (bar && step.failedAt !== null) paintDisc(pen, "×", scale.x(step.failedAt), y, colors.ink, colors.panel);
    if (isDisplaced(own)) {
      paintDisc(pen, String(step.number), x, y, colors.panel, colors.accent);
      pen.strokeStyle = colors.accent;
      pen.stroke();
    } else paintDisc(pen, String(step.number), x, y, colors.accent, colors["on-accent"]);
  }
  pen.restore();
}

function paintStep(pen: Pen, scene: Scene, { step, x, bar, text, textX, textInBar }: PlacedStep, y: number): void {
  const { colors, scale, selectedStep } = scene;
  const look = looksOf(colors)[step.tone];
  const top = y - BAR_HEIGHT / 2;
  if (bar) {
    const { left, right } = bar;
    if (textX >= left) fillRect(pen, colors.accent, x, y - 0.5, Math.max(0, left - x), 1, 0.4);
    // After the moment of failure only its aftermath lasts, which is paler.
    const failed = step.failedAt === null ? right : Math.min(right, Math.max(left, scale.x(step.failedAt)));
    fillRect(pen, colors.panel, left, top, right - left, BAR_HEIGHT);
    fillRect(pen, look.edge, left, top, right - left, BAR_HEIGHT, 0.22);
    // Between two episodes nothing was wrong.
    const episodes = step.gaps.map(
      ({ from, to }) => [Math.max(left, scale.x(from)), Math.min(right, scale.x(to))] as const,
    );
    for (const [from, to] of episodes.length > 1 ? episodes : step.solid ? [[left, failed] as const] : []) {
      if (to > from) fillRect(pen, look.fill, from, top, to - from, BAR_HEIGHT);
    }
    fillRect(pen, look.edge, left, top, 3, BAR_HEIGHT);
  }
  pen.fillStyle = textInBar && step.solid && step.gaps.length < 2 ? look.ink : bar ? colors.ink : colors.muted;
  pen.fillText(text, textX, y + 0.5);
  if (step.number !== selectedStep) return;
  const { left, right } = bar ?? { left: textX - 2, right: textX + pen.measureText(text).width + 4 };
  pen.strokeStyle = colors.ink;
  pen.lineWidth = 2;
  pen.strokeRect(left, top, right - left, BAR_HEIGHT);
}

function paintDisc(pen: Pen, text: string, x: number, y: number, fill: string, ink: string): void {
  pen.beginPath();
  pen.arc(x, y, BADGE_RADIUS, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
  pen.fillStyle = ink;
  pen.fillText(text, x, y + 0.5);
}

type Place = readonly [x: number, y: number];

/** It leaves the cause downwards and comes in level, as a branch does in a tree. */
function paintArrow(pen: Pen, color: string, [fromX, fromY]: Place, [toX, toY]: Place): void {
  pen.beginPath();
  pen.moveTo(fromX, fromY);
  pen.arcTo(fromX, toY, toX, toY, 5);
  pen.lineTo(toX - 6, toY);
  pen.strokeStyle = color;
  pen.stroke();
  pen.beginPath();
  pen.moveTo(toX, toY);
  pen.lineTo(toX - 7, toY - 4);
  pen.lineTo(toX - 7, toY + 4);
  pen.fillStyle = color;
  pen.fill();
}
