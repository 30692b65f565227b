import type { Mark } from "@/lib/model/timeline";
import { hitTest, rowAt, STEP_BAR } from "./layout";
import type { Step } from "./rows";
import type { Scene } from "./scene";
import type { Point } from "./use-gestures";

export function markAt(scene: Scene, point: Point): Mark | null {
  const row = point.y < scene.top || stepAt(scene, point) ? undefined : rowAt(scene.rows, point.y);
  return (row && hitTest(row.boxes, point.x, point.y - row.y)?.mark) ?? null;
}

/** A link takes the whole width of its row, but for the strip in which its object's own states are drawn. */
export function stepAt(scene: Scene, { y }: Point): Step | null {
  const row = y < scene.top ? undefined : rowAt(scene.rows, y);
  return (row && y - row.y <= STEP_BAR[0] + STEP_BAR[1] && row.row.step) || null;
}
