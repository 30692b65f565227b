"use client";

import type { ReactNode } from "react";
import { EvidenceLines, LinkFacts, StepNumber, Why } from "@/components/findings/link-parts";
import { useApi } from "@/components/ui";
import type { ChainLink } from "@/lib/model/findings";
import { formatTime } from "@/lib/model/time";
import { laneId } from "@/lib/model/timeline";
import type { Step } from "../canvas/rows";
import { anchorOf } from "../items";
import { LongText } from "../long-text";
import { Drawer, type DrawerActions } from "./drawer";
import { logsAround } from "./logs-query";
import { useNearbyLimit } from "./use-nearby-limit";

interface StepDetailsProps extends DrawerActions {
  archiveId: string;
  link: ChainLink;
  step: Step;
}

/** One link of the chain that is drawn. */
export function StepDetails({ archiveId, link, step: { number, range }, ...actions }: StepDetailsProps): ReactNode {
  const { limit, isWhole, showAll } = useNearbyLimit(String(number));
  const nearby = useApi(
    "/archives/{id}/timeline/nearby",
    range
      ? {
          id: archiveId,
          at: range && formatTime(range.from),
          node: link.node,
          lane: link.object && laneId(link.object),
          limit,
        }
      : null,
    { keepPrevious: isWhole },
  );
  const timed = range && {
    logs: logsAround(link, range),
    anchor: anchorOf({ ...range, to: range.from }),
    nearby,
    onShowAll: showAll,
  };
  return (
    <Drawer
      label="Link details"
      badge={<StepNumber number={number} />}
      title={link.label}
      timed={timed ?? undefined}
      {...actions}
    >
      <LinkFacts link={link} />
      {link.causedBy !== null && (
        <p className="text-xs wrap-anywhere">
          <Why link={link} />
        </p>
      )}
      <LongText text={link.summary} />
      <EvidenceLines lines={link.evidence} />
    </Drawer>
  );
}
