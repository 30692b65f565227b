"use client";

import type { ReactNode } from "react";
import { CHECK_AREAS, CHECK_STATUSES, type CheckArea, type CheckStatus } from "@/lib/model/check-areas";
import { countOf } from "@/lib/model/format";
import { AppLink, cx, Icon, Loaded, Panel, ScrollPage, useApi, useArchiveId, useLinks } from "../ui";
import { CheckList } from "./check-list";
import { StatusBadge } from "./parts";

const AREAS = Object.keys(CHECK_AREAS) as CheckArea[];

/** The way between the areas, with a mark on each that has a check which did not pass. */
export function AreaLinks({ current }: { current?: CheckArea }): ReactNode {
  const links = useLinks();
  const checks = useApi("/archives/{id}/checks", { id: useArchiveId() }).data?.checks ?? [];
  return (
    <nav aria-label="Areas" className="flex shrink-0 gap-1 overflow-x-auto border-b bg-panel px-3 py-1">
      {[undefined, ...AREAS].map((area) => {
        const has = (status: CheckStatus): boolean =>
          checks.some((check) => check.area === area && check.status === status);
        return (
          <AppLink
            key={area ?? ""}
            href={links.fresh(area ? `checks/${area}` : "checks")}
            aria-current={area === current ? "page" : undefined}
            className={cx(
              "flex h-7 items-center gap-1 rounded px-2 whitespace-nowrap",
              area === current ? "bg-accent-soft text-accent" : "hover:bg-hover",
            )}
          >
            {area ? CHECK_AREAS[area] : "All checks"}
            {has("failed") ? (
              <Icon name="critical" className="text-critical" />
            ) : (
              has("warning") && <Icon name="warning" className="text-warning" />
            )}
          </AppLink>
        );
      })}
    </nav>
  );
}

export function ChecksPage(): ReactNode {
  const links = useLinks();
  return (
    <>
      <AreaLinks />
      <Loaded query={useApi("/archives/{id}/checks", { id: useArchiveId() })}>
        {({ checks }) => (
          <ScrollPage>
            <p role="status" className="flex flex-wrap items-center gap-2">
              {(Object.keys(CHECK_STATUSES) as CheckStatus[]).map((status) => {
                const { length } = checks.filter((check) => check.status === status);
                return (
                  length > 0 && (
                    <StatusBadge key={status} status={status}>
                      {status === "warning" ? countOf(length, "warning") : `${length} ${CHECK_STATUSES[status]}`}
                    </StatusBadge>
                  )
                );
              })}
              <span className="text-muted">Failed is wrong now; a warning is a risk.</span>
            </p>
            {AREAS.map((area) => (
              <Panel
                key={area}
                flush
                title={CHECK_AREAS[area]}
                aside={
                  <AppLink aria-label={`Details of ${CHECK_AREAS[area]}`} href={links.fresh(`checks/${area}`)}>
                    Details
                  </AppLink>
                }
              >
                <CheckList checks={checks.filter((check) => check.area === area)} />
              </Panel>
            ))}
          </ScrollPage>
        )}
      </Loaded>
    </>
  );
}
