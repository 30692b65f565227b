"use client";

import { type ReactNode, useState } from "react";
import type { SimilarArchive } from "@/lib/model/api/memory";
import { countOf } from "@/lib/model/format";
import { useFindings } from "../findings/use-findings";
import { AppLink, Badge, Button, Panel, TimeText, useApi, useArchiveId, useLinks } from "../ui";

const MOST = 200;

/** Other cases with this finding's cause, or without `findingId` with any of the archive's. Nothing if there is none. */
export function SeenBefore({ findingId }: { findingId?: string }): ReactNode {
  const [limit, setLimit] = useState(findingId ? 5 : 3);
  const values = { id: useArchiveId(), finding: findingId, limit };
  const { data } = useApi("/archives/{id}/similar", values, { staleTime: 0, keepPrevious: true });
  if (!data || data.total === 0) return null;
  return (
    <Panel flush title="Seen before" aside={countOf(data.total, "archive")}>
      <ul className="divide-y divide-line/70">
        {data.archives.map((archive) => (
          <OtherCase key={archive.id} archive={archive} inFull={findingId !== undefined} />
        ))}
      </ul>
      {data.archives.length < Math.min(data.total, MOST) && (
        <div className="border-t p-1 text-center">
          <Button variant="ghost" size="small" icon="down" onClick={() => setLimit(Math.min(MOST, limit * 5))}>
            Show more
          </Button>
        </div>
      )}
    </Panel>
  );
}

function OtherCase({ archive, inFull }: { archive: SimilarArchive; inFull: boolean }): ReactNode {
  const links = useLinks(archive.id);
  const findings = [...new Map(archive.findings.map((finding) => [finding.id, finding])).values()];
  const ownLinks = useLinks();
  // The overview's panel stands under the headline, which need not be the finding that the two share.
  const own = useFindings(useArchiveId()).data?.findings.find(({ id }) =>
    archive.findings.some(({ sameAs }) => sameAs === id),
  );
  const counterpart = archive.findings.find(({ sameAs }) => sameAs === own?.id);
  const reviewed = findings.filter(({ verdict, notes }, position) => position === 0 || verdict || notes.length > 0);
  return (
    <li className="flex flex-col gap-1 px-3 py-2 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2">
        {archive.caseNumber && <span className="font-medium">Case {archive.caseNumber}</span>}
        <AppLink href={links.page("")}>{archive.name}</AppLink>
        {archive.collectedAt && (
          <span className="text-xs text-muted">
            <TimeText time={archive.collectedAt} precision="minute" />
          </span>
        )}
        {archive.sameCluster && <Badge>this cluster</Badge>}
        {archive.synthetic && <Badge tone="note">Synthetic</Badge>}
      </p>
      {!inFull && own && (
        <AppLink href={ownLinks.finding(own.id)} className="line-clamp-2 hover:text-accent hover:underline">
          <span className="font-medium">Here{own.status === "resolved" && ", resolved"}:</span> {own.title}
        </AppLink>
      )}
      {(inFull ? reviewed : counterpart ? [counterpart] : []).map(({ id, title, verdict, notes }) => (
        <div key={id} className="flex flex-col items-start gap-1">
          <AppLink href={links.finding(id)} className="line-clamp-2 text-muted hover:text-accent hover:underline">
            {!inFull && <span className="font-medium">There: </span>}
            {title}
          </AppLink>
          <Badge tone={verdict?.verdict === "confirmed" ? "ok" : "neutral"} title={verdict?.reviewedAs?.title}>
            {verdict ? `${verdict.verdict} there by ${verdict.author}` : "not reviewed there"}
            {verdict?.reviewedAs && ", on an earlier diagnosis"}
            {!inFull && notes.length > 0 && `; ${countOf(notes.length, "note")}`}
          </Badge>
          {inFull &&
            notes.map(({ id, text, author }) => (
              <p key={id} className="border-l-2 border-l-note pl-2 whitespace-pre-wrap">
                <span className="font-medium">{author}:</span> {text}
              </p>
            ))}
        </div>
      ))}
    </li>
  );
}
