"use client";

import type { ReactNode } from "react";
import { Badge, cx, Icon } from "@/components/ui";
import type { ChainLink } from "@/lib/model/findings";
import { countOf } from "@/lib/model/format";
import { LongText } from "../timeline/long-text";
import { EvidenceLines, LinkFacts, StepNumber, Why } from "./link-parts";

interface StepProps {
  chain: readonly ChainLink[];
  position: number;
}

/** Brings a step of the diagram into sight. */
export function showStep(number: number): void {
  const box = document.getElementById(`step-${number}`);
  box?.scrollIntoView({ block: "center" });
  box?.focus({ preventScroll: true });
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
  const link = chain[position] as ChainLink;
  const effects = chain.flatMap(({ causedBy }, other) => (causedBy === position && other > position ? other : []));
  // The last effect continues the line; the others hang off it.
  const last = effects.at(-1);
  return (
    <>
      <li>
        {link.causedBy !== null && (
          <p className="relative ml-5 border-l-2 border-accent/60 py-2.5 pl-3 text-xs wrap-anywhere">
            <Icon name="down" className="absolute -bottom-1 -left-2 text-accent" />
            <Why link={link} />
          </p>
        )}
        <LinkBox chain={chain} position={position} />
        {effects.slice(0, -1).map((effect) => (
          <ol key={effect} className="ml-5 flex flex-col border-l-2 border-accent/60 pl-3">
            <Step chain={chain} position={effect} />
          </ol>
        ))}
      </li>
      {last !== undefined && <Step chain={chain} position={last} />}
    </>
  );
}

function LinkBox({ chain, position }: StepProps): ReactNode {
  const link = chain[position] as ChainLink;
  const { label, summary, evidence } = link;
  const root = link.causedBy === null;
  const shown = root ? 3 : 1;
  return (
    <div
      id={`step-${position + 1}`}
      tabIndex={-1}
      className={cx(
        "flex gap-2.5 rounded-lg border p-2.5 outline-accent focus:outline-2",
        root ? "border-accent" : "border-line-strong",
      )}
    >
      <StepNumber number={position + 1} />
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <h3 className="flex flex-wrap items-center gap-x-2 font-semibold wrap-anywhere">
          {label}
          {root && chain.length > 1 && <Badge tone="info">earliest cause found</Badge>}
        </h3>
        <LinkFacts link={link} />
        <LongText text={summary} />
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
