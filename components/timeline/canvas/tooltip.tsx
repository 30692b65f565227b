import { type ReactNode, useEffect, useState } from "react";
import { SeverityBadge, TimeText } from "@/components/ui";
import { countOf } from "@/lib/model/format";
import { formatDuration, type Micros } from "@/lib/model/time";
import { type Mark, type SeverityHistogram, severityOf } from "@/lib/model/timeline";
import { markAt, stepAt } from "./hits";
import { RULER_HEIGHT, rowAt } from "./layout";
import { noteAt } from "./paint";
import type { Step } from "./rows";
import type { Scene } from "./scene";
import type { Point } from "./use-gestures";

const WIDTH = 340;
const REST_MS = 120;

interface TooltipProps {
  scene: Scene;
  pointer: Point;
  /** Where the canvas is in the window. */
  frame: DOMRect;
  /** An item's own words, which a mark does not carry. */
  summaryOf?(mark: Mark): ReactNode;
}

export function Tooltip({ scene, pointer, frame, summaryOf }: TooltipProps): ReactNode {
  const content = contentAt(scene, pointer, summaryOf);
  if (!content) return null;
  const [x, y] = [frame.left + pointer.x, frame.top + pointer.y];
  const across = x + WIDTH + 24 > innerWidth ? { right: innerWidth - x + 12 } : { left: x + 12 };
  const down = y > innerHeight - 190 ? { bottom: innerHeight - y + 12 } : { top: y + 16 };
  return (
    <div
      role="tooltip"
      style={{ ...across, ...down, maxWidth: WIDTH }}
      className="pointer-events-none fixed z-50 flex flex-col gap-1 rounded-md border border-line-strong bg-panel px-2.5 py-1.5 text-xs wrap-anywhere shadow-lg"
    >
      {content}
    </div>
  );
}

function contentAt(scene: Scene, pointer: Point, summaryOf: TooltipProps["summaryOf"]): ReactNode {
  const time = scene.scale.time(pointer.x);
  const note = noteAt(scene, pointer.x, pointer.y);
  if (note) return <p className="line-clamp-6 whitespace-pre-wrap">{note.text}</p>;
  if (pointer.y < scene.top) {
    return (
      <>
        <TimeText time={time} precision="millisecond" />
        {pointer.y >= RULER_HEIGHT && scene.histogram && <span>{bucketText(scene.histogram, time)}</span>}
      </>
    );
  }
  const step = stepAt(scene, pointer);
  if (step) return <StepText step={step} />;
  const mark = markAt(scene, pointer);
  if (mark) return <MarkText key={mark.id} mark={mark} summaryOf={summaryOf} />;
  const { row, lane } = rowAt(scene.rows, pointer.y) ?? {};
  if (!lane || row?.step || lane.covered.some(({ from, to }) => time >= from && time <= to)) return null;
  return "No source in this archive covers this time here. Silence is unknown, not healthy.";
}

function bucketText(histogram: SeverityHistogram, time: Micros): string {
  const step = (histogram.to - histogram.from) / histogram.info.length;
  const at = (series: number[]): number => series[Math.floor((time - histogram.from) / step)] ?? 0;
  const items = `${at(histogram.critical)} critical, ${at(histogram.warning)} warning and ${at(histogram.info)} other items`;
  return `In ${formatDuration(step)}: ${items} began; about ${countOf(Math.round(at(histogram.logLines)), "warning or error log line")}.`;
}

function StepText({ step: { number, label, range, cause, why } }: { step: Step }): ReactNode {
  return (
    <>
      <span className="font-semibold">
        {number}. {label}
      </span>
      {range ? <TimeText time={range.from} precision="auto" /> : "Its source records no time."}
      {cause !== null && (
        <span className="text-muted">
          Linked to step {cause}: {why}
        </span>
      )}
    </>
  );
}

function MarkText({ mark, summaryOf }: { mark: Mark; summaryOf: TooltipProps["summaryOf"] }): ReactNode {
  // The pointer crosses many marks on its way, and only the one where it rests is worth a request.
  const [rested, setRested] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setRested(true), REST_MS);
    return () => clearTimeout(timer);
  }, []);
  const { shape, items, count, start, end, ongoing } = mark;
  const amount =
    shape === "density" ? countOf(count, "line") : items > 1 ? countOf(items, "item") : count > 1 && `${count} times`;
  return (
    <>
      <span className="flex items-center gap-1.5 font-semibold">
        {shape !== "density" && <SeverityBadge severity={severityOf(mark.tone)} />}
        {[mark.label, amount].filter(Boolean).join(", ")}
      </span>
      <span>
        <TimeText time={start} precision="auto" />
        {end > start && ` for ${formatDuration(end - start)}`}
        {ongoing && ", still so at collection"}
      </span>
      {items > 1 ? <span className="text-muted">Double-click to zoom in.</span> : rested && summaryOf?.(mark)}
    </>
  );
}
