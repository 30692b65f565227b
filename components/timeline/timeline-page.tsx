"use client";

import type { ReactNode } from "react";
import { EmptyState, Loaded, useApi, useArchiveId } from "@/components/ui";
import { Workspace } from "./workspace";

export function TimelinePage(): ReactNode {
  const archiveId = useArchiveId();
  const summary = useApi("/archives/{id}/timeline/summary", { id: archiveId });
  return (
    <Loaded query={summary}>
      {({ bounds, focus, collectedAt, kinds }) =>
        bounds && focus ? (
          <Workspace archiveId={archiveId} bounds={bounds} focus={focus} collectedAt={collectedAt} kinds={kinds} />
        ) : (
          <EmptyState icon="clock" title="Nothing in this archive has a time">
            Its text can still be searched under Logs and read under Files.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
