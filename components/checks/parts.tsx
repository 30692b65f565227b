"use client";

import type { ReactNode } from "react";
import { CHECK_STATUSES, type CheckStatus } from "@/lib/model/check-areas";
import type { ObjectRef } from "@/lib/model/contract";
import { formatDuration, MILLISECOND } from "@/lib/model/time";
import { AppLink, Badge, MiddleText, useLinks } from "../ui";

const TONES = { failed: "critical", warning: "warning", passed: "ok", unknown: "neutral" } as const;

export function StatusBadge({ status, children }: { status: CheckStatus; children?: ReactNode }): ReactNode {
  return (
    <Badge tone={TONES[status]} icon={status === "unknown" ? "unknown" : TONES[status]}>
      {children ?? CHECK_STATUSES[status]}
    </Badge>
  );
}

export function ObjectName({ object, full }: { object: ObjectRef & { group?: string }; full?: boolean }): ReactNode {
  const { kind, namespace, name } = object;
  return (
    <AppLink
      href={useLinks().resource(object)}
      className="flex min-h-6 min-w-0 items-center text-accent hover:underline"
    >
      <MiddleText
        text={full ? `${kind} ${namespace ? `${namespace}/` : ""}${name}` : name}
        tail={full ? Math.min(name.length, 24) : undefined}
      />
    </AppLink>
  );
}

/** A line of quiet text within a flush panel. */
export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <p className="border-t px-3 py-2 text-muted first:border-t-0">{children}</p>;
}

export function formatMs(ms: number | null): string {
  return ms === null ? "" : formatDuration(ms * MILLISECOND);
}

/** A share as a bar beside its words. `null` draws no bar. */
export function Share({
  share,
  warnAt = Number.POSITIVE_INFINITY,
  children,
}: {
  share: number | null;
  warnAt?: number;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="min-w-0">
      {children}
      {share !== null && (
        <div aria-hidden="true" className="h-1 rounded-full bg-line">
          <div
            className={`h-full rounded-full ${share >= warnAt ? "bg-warning-fill" : "bg-info-fill"}`}
            style={{ width: `${Math.min(100, share * 100)}%` }}
          />
        </div>
      )}
    </div>
  );
}

export function formatShare(part: number, whole: number | null): string {
  return whole ? `${((100 * part) / whole).toFixed(part < whole / 10 ? 1 : 0)}%` : "";
}
