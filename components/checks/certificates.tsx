"use client";

import type { ReactNode } from "react";
import type { Certificate } from "@/lib/model/api/checks";
import { countOf } from "@/lib/model/format";
import { formatDuration, parseTime } from "@/lib/model/time";
import { param } from "@/lib/model/view";
import { useCollectedAt } from "../resources/columns";
import { Button, Facts, FileLink, Loaded, Panel, PlainTable, SearchField, TimeText, useApi, useView } from "../ui";
import { ObjectName, Remark, StatusBadge } from "./parts";

const PARAMS = { find: param.text(), all: param.flag() };
const MOST_FETCHED = 2000;
const ROLES = { presented: "Presented", trusted: "Trusted", kept: "Only kept" };

function commonName(name: string): string {
  return /(?:^|, )CN=(.*?)(?:, \w+=|$)/.exec(name)?.[1] ?? name;
}

export function CertificatesArea({ id }: { id: string }): ReactNode {
  const [{ find, all }, setView] = useView(PARAMS);
  const inUse = !all && !find;
  const query = useApi(
    "/archives/{id}/certificates",
    { id, q: find, inUse, limit: MOST_FETCHED },
    { keepPrevious: true },
  );
  return (
    <Panel
      flush
      title="By expiry"
      aside={
        <span role="status">{query.data && countOf(query.data.total, "certificate") + (inUse ? " in use" : "")}</span>
      }
    >
      <div className="flex gap-2 border-b px-3 py-1.5">
        <SearchField
          label="Subject, host, issuer, object or fingerprint"
          value={find}
          onChange={(text) => setView({ find: text }, "gesture")}
        />
        <Button
          aria-pressed={all || find !== ""}
          disabled={find !== ""}
          title="The rest of each bundle, old revisions, and what requests were issued"
          onClick={() => setView({ all: !all })}
        >
          Also those not in use
        </Button>
      </div>
      <Loaded query={query}>
        {({ certificates, total }) => (
          <>
            {total > 0 && (
              <PlainTable
                label="Certificates"
                rows={certificates}
                rowKey={({ fingerprint }) => fingerprint}
                limit={25}
                columns={[
                  { header: "Subject", cell: (certificate) => <Subject certificate={certificate} /> },
                  {
                    header: "Expiry, from collection",
                    width: 180,
                    cell: (certificate) => <Expiry certificate={certificate} />,
                  },
                  {
                    header: "Role",
                    width: 150,
                    cell: ({ role, rotates }) => `${ROLES[role]}${rotates ? ", rotates" : ""}`,
                  },
                  { header: "Held by", width: "32%", cell: ({ uses }) => <Uses uses={uses} /> },
                ]}
              />
            )}
            {total === 0 && <Remark>No certificate matches.</Remark>}
            {total > certificates.length && (
              <Remark>The first {MOST_FETCHED} are listed. Search to reach the others.</Remark>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Subject({ certificate }: { certificate: Certificate }): ReactNode {
  const { subject, issuer, names, fingerprint, notBefore, notAfter, authority, evidence } = certificate;
  return (
    <details>
      <summary className="min-h-6 hover:text-accent">
        {commonName(subject) || names[0]}
        <span className="block truncate text-xs text-muted">
          {subject === issuer ? "self-signed" : `by ${commonName(issuer)}`}
        </span>
      </summary>
      <div className="py-1 text-xs">
        <Facts
          facts={[
            ["Subject", subject],
            ["Issuer", issuer],
            ["Names", names.join(", ") || "none"],
            ["Authority", authority ? "yes" : "no"],
            ["From", <TimeText key="from" time={notBefore} />],
            ["Until", <TimeText key="until" time={notAfter} />],
            ["SHA-256", <code key="hash">{fingerprint}</code>],
          ]}
        />
        <FileLink {...evidence} />
      </div>
    </details>
  );
}

function Expiry({ certificate: { notAfter, status } }: { certificate: Certificate }): ReactNode {
  const [now, end] = [useCollectedAt(), parseTime(notAfter)];
  if (now === null || end === null) return notAfter.slice(0, 10);
  const words = end < now ? `expired ${formatDuration(now - end)} ago` : `in ${formatDuration(end - now)}`;
  return (
    <span title={notAfter}>{status === "passed" ? words : <StatusBadge status={status}>{words}</StatusBadge>}</span>
  );
}

function Uses({ uses: [first, ...others] }: Pick<Certificate, "uses">): ReactNode {
  return (
    <>
      {first && <ObjectName object={first} full />}
      {others.length > 0 && (
        <details>
          <summary className="text-xs leading-6 text-muted hover:text-accent">and {others.length} more</summary>
          {others.map((use) => (
            <ObjectName key={`${use.kind}/${use.namespace}/${use.name}`} object={use} full />
          ))}
        </details>
      )}
    </>
  );
}
