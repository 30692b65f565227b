"use client";

import { Fragment, type ReactNode } from "react";
import type { Tie } from "@/lib/model/api/describe";
import type { ResourceDetail } from "@/lib/model/api/explore";
import { formatCount } from "@/lib/model/format";
import {
  AppLink,
  ErrorNotice,
  Icon,
  Loading,
  Notice,
  Panel,
  PlainTable,
  SeverityBadge,
  TimeText,
  useApi,
  useArchiveId,
  useLinks,
  useTimeWidth,
} from "../ui";
import { RelativeLinks } from "./relative-links";

interface Props {
  detail: ResourceDetail;
}

/** Sections beyond these start folded, so that a pod of six containers fits a screen. */
const OPEN_SECTIONS = 2;

export function useAddress({ resource: { group, kind, namespace, name } }: ResourceDetail): {
  id: string;
  group: string;
  kind: string;
  namespace: string | null;
  name: string;
} {
  return { id: useArchiveId(), group: group || "core", kind, namespace, name };
}

export function Sections({ detail: { sections } }: Props): ReactNode {
  if (sections.length === 0) return null;
  const opened = sections.filter(({ title }) => !/^Init|^Annotations/.test(title)).slice(0, OPEN_SECTIONS);
  return (
    <Panel title="Description" flush>
      {sections.map((section) => (
        <details
          key={section.title}
          aria-label={section.title}
          open={opened.includes(section)}
          className="group border-t first:border-t-0"
        >
          <summary className="flex items-center gap-1.5 px-3 py-1.5 font-medium hover:bg-hover">
            {section.title}
            <Icon name="down" className="text-muted group-open:rotate-180" />
          </summary>
          <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 px-3 pb-2 text-xs leading-5">
            {section.facts.map(({ label, value }) => (
              <Fragment key={label}>
                <dt className="min-w-20 wrap-anywhere text-muted">{label}</dt>
                <dd className="font-mono wrap-anywhere whitespace-pre-wrap">{value}</dd>
              </Fragment>
            ))}
          </dl>
          {section.more > 0 && (
            <p className="px-3 pb-2 text-xs text-muted">The YAML has {formatCount(section.more)} more.</p>
          )}
        </details>
      ))}
    </Panel>
  );
}

function TieTable({ title, ties }: { title: string; ties: readonly Tie[] }): ReactNode {
  if (ties.length === 0) return null;
  return (
    <Panel title={title} aside={formatCount(ties.length)} flush>
      <PlainTable
        label={title}
        rows={ties}
        limit={6}
        columns={[
          { header: "Object", width: "48%", cell: (tie) => <RelativeLinks relatives={[tie]} /> },
          {
            header: "How",
            cell: ({ role, through }) => (
              <span className="text-xs">
                {role}
                {through && <span className="text-muted">, through {through}</span>}
              </span>
            ),
          },
          {
            header: "Health",
            width: 160,
            cell: ({ health }) =>
              health && (
                <span title={health.message} className="flex overflow-hidden">
                  <SeverityBadge severity={health.level}>{health.state}</SeverityBadge>
                </span>
              ),
          },
        ]}
      />
    </Panel>
  );
}

export function TiePanels({ detail }: Props): ReactNode {
  const address = useAddress(detail);
  const { data, error, isFetching } = useApi(
    "/archives/{id}/resource/ties",
    detail.resource.kind === "Event" ? null : address,
  );
  if (!data) return isFetching ? <Loading label="Reading what it needs…" /> : <ErrorNotice error={error} />;
  return (
    <>
      {data.notice && <Notice tone="neutral">{data.notice}</Notice>}
      <TieTable title="What it needs" ties={data.needs} />
      <TieTable title="Near misses" ties={data.nearMisses} />
      <TieTable title="What needs it" ties={data.neededBy} />
    </>
  );
}

export function TouchesPanel({ detail }: Props): ReactNode {
  const links = useLinks();
  const timeWidth = useTimeWidth();
  const touches = useApi("/archives/{id}/resource/touches", useAddress(detail)).data?.touches;
  if (!touches) return null;
  return (
    <Panel title="Who touched it" aside="From the audit logs" flush>
      {touches.length === 0 ? (
        <p className="px-3 py-2 text-muted">No request in the audit logs names it.</p>
      ) : (
        <PlainTable
          label="Who touched it"
          rows={touches}
          limit={6}
          columns={[
            { header: "User", cell: ({ user }) => user },
            {
              header: "Request",
              width: 150,
              cell: ({ verb, subresource, code }) =>
                [verb, subresource, code !== null && code >= 400 && `(${code})`].filter(Boolean).join(" "),
            },
            { header: "Times", width: 64, align: "right", cell: ({ count }) => formatCount(count) },
            {
              header: "Last",
              width: timeWidth,
              cell: ({ last, path, line }) => (
                <AppLink href={links.file(path, line)} className="link leading-6">
                  <TimeText time={last} />
                </AppLink>
              ),
            },
          ]}
        />
      )}
    </Panel>
  );
}
