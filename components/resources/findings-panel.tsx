"use client";

import type { ReactNode } from "react";
import type { ObjectRef } from "@/lib/model/contract";
import { refKey } from "@/lib/model/resources";
import { useFindings } from "../findings/use-findings";
import { useVerdicts } from "../notes";
import { AppLink, Badge, ErrorNotice, Panel, SeverityBadge, useArchiveId, useLinks } from "../ui";

/** The findings whose chains pass through an object or happen on a node, and its part in each. Nothing if there are none. */
export function FindingsPanel({ object }: { object: ObjectRef }): ReactNode {
  const archiveId = useArchiveId();
  const links = useLinks();
  const { data, error } = useFindings(archiveId);
  const { verdicts } = useVerdicts(archiveId);
  const parts = (data?.findings ?? []).flatMap((finding) => {
    const step =
      finding.chain.find((link) => link.object && refKey(link.object) === refKey(object)) ??
      finding.chain.find((link) => object.kind === "Node" && link.node === object.name);
    const matters = finding.severity !== "info" && verdicts.get(finding.id)?.verdict !== "dismissed";
    return step && matters ? [{ finding, step }] : [];
  });
  if (parts.length === 0) return <ErrorNotice error={error} />;
  return (
    <Panel title="Findings" flush>
      <ul className="divide-y">
        {parts.map(({ finding, step }) => (
          <li key={finding.id} className="flex items-baseline gap-x-2 px-3 py-1.5 max-md:flex-wrap">
            {finding.status === "resolved" ? (
              <Badge tone="ok">resolved</Badge>
            ) : (
              <SeverityBadge severity={finding.severity} />
            )}
            <span className="min-w-0 flex-1 wrap-anywhere max-md:order-last max-md:basis-full">
              <AppLink href={links.finding(finding.id)}>{finding.title}</AppLink>
            </span>
            <span className="shrink-0 text-xs text-muted">
              Step {finding.chain.indexOf(step) + 1}: {step.label}
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
