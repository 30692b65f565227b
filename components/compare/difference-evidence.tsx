"use client";

import type { ReactNode } from "react";
import { type DetailedDifference, NOT_COLLECTED, SIDES, type Side, sideName } from "@/lib/model/compare";
import { shortenMiddle } from "@/lib/model/format";
import { MINUTE, parseTime, SECOND } from "@/lib/model/time";
import { laneId } from "@/lib/model/timeline";
import { AppLink, Button, EvidenceLine, TimeText, useLinks, useView } from "../ui";
import { COMPARE_PARAMS, type TabProps } from "./compare-view";
import { SideTag } from "./side-tag";

export function DifferenceEvidence({ ids, row }: TabProps & { row: DetailedDifference }): ReactNode {
  const [, setView] = useView(COMPARE_PARAMS);
  const [anchorA, anchorB] = SIDES.map((side) => parseTime(row.sources[side].time));
  const [laneA, laneB] = SIDES.map((side) => row.sources[side].object).map((object) => object && laneId(object));
  const length = row.seconds === null ? 3 * MINUTE : row.seconds * SECOND;
  const aligned = {
    view: "timelines",
    align: "item",
    anchorA,
    anchorB,
    laneA,
    laneB,
    offsetFrom: Math.round(-length / 3),
    offsetTo: Math.round((4 * length) / 3),
    q: "",
  } as const;
  return (
    <div className="grid grid-cols-1 md:grid-cols-2 gap-x-6 gap-y-2 border-t bg-ground p-3">
      {SIDES.map((side) => (
        <SideEvidence key={side} archiveId={ids[side]} side={side} row={row} />
      ))}
      {(row.partOf || (anchorA && anchorB)) && (
        <div className="col-span-full flex items-center gap-3 text-muted">
          {anchorA && anchorB && (
            <Button size="small" icon="clock" onClick={() => setView(aligned)}>
              Align the timelines on these moments
            </Button>
          )}
          {row.partOf && <p>In the chain of: {row.partOf}</p>}
        </div>
      )}
    </div>
  );
}

function SideEvidence({ archiveId, side, row }: { archiveId: string; side: Side; row: DetailedDifference }): ReactNode {
  const links = useLinks(archiveId);
  const { evidence, object, findingId, time } = row.sources[side];
  return (
    <section aria-label={`Evidence in ${sideName(side)}`} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex min-h-6 flex-wrap items-center gap-x-3">
        <SideTag side={side} />
        {findingId && <AppLink href={links.finding(findingId)}>Open the finding</AppLink>}
        {object && (
          <AppLink href={links.resource(object)} title={object.name}>
            {object.kind} {shortenMiddle(object.name, 44)}
          </AppLink>
        )}
        {time && <TimeText time={time} className="ml-auto text-muted" />}
      </div>
      {evidence.map((line) => (
        <EvidenceLine key={`${line.path}:${line.line}:${line.text}`} evidence={line} archiveId={archiveId} />
      ))}
      {evidence.length === 0 && (
        <p className="text-muted">
          {row[side] === NOT_COLLECTED
            ? "This archive did not collect it, so the cluster may have it or not."
            : `No single line shows this: ${row[side]}.`}{" "}
          <AppLink href={links.fresh("coverage")}>What it covers</AppLink>
        </p>
      )}
    </section>
  );
}
