"use client";

import type { ReactNode } from "react";
import { AppLink, Badge, cx, EvidenceLine, Icon, TimeText, useLinks } from "@/components/ui";
import type { Evidence } from "@/lib/model/contract";
import type { ChainLink } from "@/lib/model/findings";
import { countOf } from "@/lib/model/format";
import { formatDuration, parseTime } from "@/lib/model/time";

interface StepProps {
  chain: readonly ChainLink[];
  position: number;
}

export function EvidenceLines({ lines }: { lines: readonly Evidence[] }): ReactNode {
  return lines.map((line) => <EvidenceLine key={`${line.path}:${line.line}:${line.text}`} evidence={line} />);
}

/** From the root cause down. Where a link has several effects, they branch to the right of one line. */
export function ChainDiagram({ chain }: { chain: readonly ChainLink[] }): ReactNode {
  return (
    <ol aria-label="From cause to symptom" className="flex flex-col">
      {chain.map(
        (link, position) =>
          link.causedBy === null && <Step key={link.label + link.start} chain={chain} position={position} />,
      )}
    </ol>
  );
}

function Step({ chain, position }: StepProps): ReactNode {
  const effects = chain.flatMap(({ causedBy }, other) => (causedBy === position && other > position ? other : []));
  // The last effect continues the line; the others hang off it.
  const last = effects.at(-1);
  return (
    <>
      <li>
        <Why link={chain[position] as ChainLink} />
        <LinkBox chain={chain} position={position} />
        {effects.slice(0, -1).map((effect) => (
          <ol key={effect} className="ml-[21px] flex flex-col border-l-2 border-accent/60 pl-3">
            <Step chain={chain} position={effect} />
          </ol>
        ))}
      </li>
      {last !== undefined && <Step chain={chain} position={last} />}
    </>
  );
}

function Why({ link: { causedBy, why, confidence } }: { link: ChainLink }): ReactNode {
  if (causedBy === null) return null;
  return (
    <p className="relative ml-[21px] border-l-2 border-accent/60 py-2.5 pl-3 text-xs wrap-anywhere">
      <Icon name="down" className="absolute -bottom-1 -left-2 text-accent" />
      <span className="font-medium text-accent">Linked to step {causedBy + 1}: </span>
      {why} {confidence !== "high" && <Badge>{confidence} confidence</Badge>}
    </p>
  );
}

const EVIDENCE_SHOWN = 2;

function LinkBox({ chain, position }: StepProps): ReactNode {
  const links = useLinks();
  const { label, summary, object, node, start, end, ongoing, evidence, causedBy } = chain[position] as ChainLink;
  const [from, to] = [parseTime(start), parseTime(end)];
  const shown = causedBy === null ? EVIDENCE_SHOWN + 1 : evidence.length > EVIDENCE_SHOWN ? 1 : EVIDENCE_SHOWN;
  return (
    <div
      className={cx("flex gap-2.5 rounded-lg border p-2.5", causedBy === null ? "border-accent" : "border-line-strong")}
    >
      <span className="flex size-[22px] shrink-0 items-center justify-center rounded-full bg-accent text-xs font-semibold text-on-accent">
        {position + 1}
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <h3 className="flex flex-wrap items-center gap-x-2 font-semibold wrap-anywhere">
          {label}
          {causedBy === null && chain.length > 1 && <Badge tone="info">earliest cause found</Badge>}
          {ongoing && <Badge icon="clock">still so at collection</Badge>}
        </h3>
        <p className="text-xs wrap-anywhere text-muted">
          {from === null ? "No time recorded" : <TimeText time={from} precision="auto" />}
          {from !== null && to !== null && to > from && !ongoing && ` for ${formatDuration(to - from)}`}
          {object && (
            <>
              {" · "}
              <AppLink href={links.resource(object)}>
                {object.kind} {object.name}
              </AppLink>
            </>
          )}
          {node && node !== object?.name && ` on ${node}`}
        </p>
        <p className="wrap-anywhere whitespace-pre-line">{summary}</p>
        <EvidenceLines lines={evidence.slice(0, shown)} />
        {evidence.length > shown && (
          <details>
            <summary className="py-1 text-xs text-accent">
              {countOf(evidence.length - shown, "more line")} of evidence
            </summary>
            <div className="flex flex-col gap-1.5">
              <EvidenceLines lines={evidence.slice(shown)} />
            </div>
          </details>
        )}
      </div>
    </div>
  );
}
