"use client";

import type { ReactNode } from "react";
import type { Check } from "@/lib/model/api/checks";
import { ButtonLink, EvidenceLine, Icon, PlainTable, useLinks, withCode } from "../ui";
import { ObjectName, StatusBadge } from "./parts";

const MOST_EVIDENCE = 3;

/** Each check in a line, which opens on its evidence. */
export function CheckList({ checks, open = false }: { checks: readonly Check[]; open?: boolean }): ReactNode {
  return (
    <ul className="divide-y divide-line/70">
      {checks.map((check) => {
        const line = (
          <>
            <span className="flex">
              <StatusBadge status={check.status} />
            </span>
            <b className="font-medium">{check.title}</b>
            <span className="wrap-anywhere max-md:col-span-3 max-md:row-start-2">{withCode(check.summary)}</span>
          </>
        );
        const grid =
          "grid grid-cols-[7rem_minmax(0,1fr)_1rem] items-start gap-x-2 px-3 py-1.5 md:grid-cols-[7rem_13rem_minmax(0,1fr)_1rem]";
        return (
          <li key={check.id} aria-label={check.title}>
            {check.evidence.length + check.items.length === 0 ? (
              <div className={grid}>{line}</div>
            ) : (
              <details className="group" open={open && check.items.length > 1}>
                <summary className={`${grid} hover:bg-hover`}>
                  {line}
                  <Icon name="down" className="mt-1 text-muted group-open:rotate-180" />
                </summary>
                <Grounds check={check} />
              </details>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Grounds({ check: { title, items, evidence } }: { check: Check }): ReactNode {
  const links = useLinks();
  return (
    <div className="flex flex-col gap-1.5 px-3 pb-2 md:pl-[8.25rem]">
      {items.length > 0 && (
        <div className="rounded-md border">
          <PlainTable
            label={title}
            rows={items}
            limit={8}
            columns={[
              ...(items.some(({ object }) => object)
                ? [
                    {
                      header: "Object",
                      width: "38%",
                      cell: ({ object }: Check["items"][number]) => object && <ObjectName object={object} full />,
                    },
                  ]
                : []),
              { header: "What is amiss", cell: ({ note }) => note },
              {
                header: "Evidence",
                unlabelled: true,
                width: 48,
                cell: ({ evidence }) =>
                  evidence && (
                    <ButtonLink
                      variant="ghost"
                      size="small"
                      icon="file"
                      title="Open in its file"
                      aria-label="Open in its file"
                      href={links.evidence(evidence)}
                    />
                  ),
              },
            ]}
          />
        </div>
      )}
      {evidence.slice(0, items.length > 0 ? 1 : MOST_EVIDENCE).map((line) => (
        <EvidenceLine key={`${line.path} ${line.line} ${line.text}`} evidence={line} />
      ))}
    </div>
  );
}
