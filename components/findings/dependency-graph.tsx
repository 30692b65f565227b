"use client";

import { graphlib, layout } from "@dagrejs/dagre";
import { type ReactNode, useMemo } from "react";
import { AppLink, cx, MiddleText, Panel, useLinks } from "@/components/ui";
import type { Dependencies } from "@/lib/model/api/findings";
import { isResource, refKey } from "@/lib/model/resources";
import { foldSymptoms, type Part } from "./fold-symptoms";

const BOX = { width: 168, height: 58 };
const LABEL = { perLetter: 6.2, height: 14 };

type Point = { x: number; y: number };

const LOOKS: Record<Part["state"], string> = {
  unwell: "border-critical bg-critical-soft",
  missing: "border-dashed border-critical bg-panel",
  well: "border-line-strong bg-panel",
  unknown: "border-dashed border-line-strong bg-panel",
};
const WORDS: Record<Part["state"], string> = {
  unwell: "Unwell",
  missing: "Does not exist",
  well: "No fault of its own",
  unknown: "Not collected",
};

function arrange({ objects, needs }: Dependencies): {
  width: number;
  height: number;
  boxes: Point[];
  arrows: (Point & { points: Point[] })[];
} {
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 10, ranksep: 16, marginx: 4, marginy: 4 });
  for (const at of objects.keys()) graph.setNode(String(at), { ...BOX });
  for (const { from, to, role } of needs) {
    graph.setEdge(String(from), String(to), {
      width: role.length * LABEL.perLetter,
      height: LABEL.height,
      labelpos: "c",
    });
  }
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: objects.map((_, at) => graph.node(String(at))),
    arrows: needs.map(({ from, to }) => graph.edge(String(from), String(to))),
  };
}

/** What needs what, from the symptoms on the left to the cause. */
export function DependencyGraph({ dependencies }: { dependencies: Dependencies }): ReactNode {
  const folded = useMemo(() => foldSymptoms(dependencies), [dependencies]);
  const { objects, needs } = folded;
  const { width, height, boxes, arrows } = useMemo(() => arrange(folded), [folded]);
  return (
    <Panel title="What depends on what" aside="Arrows lead from a symptom to what it needs">
      <div className="overflow-x-auto" ref={showCause(boxes[0])}>
        <div className="relative mx-auto" style={{ width, height }}>
          <svg aria-hidden width={width} height={height} className="absolute text-muted">
            <marker id="need" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto">
              <path d="M0 0L8 4L0 8z" fill="currentColor" />
            </marker>
            {needs.map(({ from, to, role }, at) => (
              <g key={`${from} ${to}`}>
                <polyline
                  points={arrows[at]?.points.map(({ x, y }) => `${x},${y}`).join(" ")}
                  fill="none"
                  stroke="currentColor"
                  markerEnd="url(#need)"
                />
                <text
                  x={arrows[at]?.x}
                  y={(arrows[at]?.y ?? 0) - 4}
                  textAnchor="middle"
                  className="fill-muted stroke-panel text-[11px] [paint-order:stroke]"
                  strokeWidth={3}
                >
                  {role}
                </text>
              </g>
            ))}
          </svg>
          <ul aria-label="What depends on what">
            {objects.map((part, at) => (
              <PartBox
                key={refKey(part.object)}
                part={part}
                centre={boxes[at] ?? { x: 0, y: 0 }}
                isCause={at === 0}
                needs={needs.flatMap(({ from, to, role }) =>
                  from === at ? `${role} ${objects[to]?.object.name}` : [],
                )}
              />
            ))}
          </ul>
        </div>
      </div>
    </Panel>
  );
}

/** A long chain is wider than the page, and its cause matters most. */
function showCause(cause: Point | undefined): (frame: HTMLDivElement | null) => void {
  return (frame) => {
    if (frame && cause && !frame.dataset.placed) {
      frame.scrollLeft = cause.x + BOX.width - frame.clientWidth;
      frame.dataset.placed = "true";
    }
  };
}

function PartBox({
  part,
  centre,
  isCause,
  needs,
}: {
  part: Part;
  centre: Point;
  isCause: boolean;
  needs: string[];
}): ReactNode {
  const { object, state, note, count } = part;
  const links = useLinks();
  const hasPage = isResource(object) && state !== "missing";
  const isBad = state === "unwell" || state === "missing";
  return (
    <li
      title={`${object.kind} ${object.name}${note ? `: ${note}` : ""}`}
      className={cx(
        "absolute flex flex-col justify-center rounded-lg border px-2 text-xs *:truncate",
        LOOKS[state],
        isCause && "ring-2 ring-accent",
      )}
      style={{ ...BOX, left: centre.x - BOX.width / 2, top: centre.y - BOX.height / 2 }}
    >
      <span className="text-muted">
        {isCause ? `Cause · ${object.kind}` : object.kind}
        {count > 1 && `, and ${count - 1} more like it`}
      </span>
      {hasPage ? (
        <AppLink href={links.resource(object)} className="flex font-semibold text-accent hover:underline">
          <MiddleText text={object.name} />
        </AppLink>
      ) : (
        <span className="font-semibold">{object.name}</span>
      )}
      <span className={isBad ? "text-critical" : "text-muted"}>
        {state === "unwell" ? (note ?? WORDS.unwell) : WORDS[state]}
      </span>
      {needs.length > 0 && <span className="sr-only">It {needs.join(", ")}.</span>}
    </li>
  );
}
