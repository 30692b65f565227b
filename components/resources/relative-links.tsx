"use client";

import type { ReactNode } from "react";
import type { Relative } from "@/lib/model/api/explore";
import { AppLink, cx, MiddleText, useLinks } from "../ui";

export function RelativeLinks({ relatives, inline }: { relatives: readonly Relative[]; inline?: boolean }): ReactNode {
  const links = useLinks();
  // A namespace's pods may be collected without the Namespace itself.
  const hrefOf = (relative: Relative): string | null =>
    relative.collected
      ? links.resource(relative)
      : relative.kind === "Namespace"
        ? links.fresh("resources", { kind: "Pod", namespace: relative.name })
        : null;
  return (
    <ul className={cx("flex", inline ? "flex-wrap gap-x-4" : "flex-col")}>
      {relatives.map((relative) => {
        const { group, kind, namespace, name } = relative;
        const href = hrefOf(relative);
        const content = (
          <>
            <span className="max-w-[55%] shrink-0 truncate text-xs text-muted">{kind}</span> <MiddleText text={name} />
          </>
        );
        return (
          <li key={[group, kind, namespace, name].join(" ")} className="min-w-0">
            {href ? (
              <AppLink
                href={href}
                className="flex h-6 items-center gap-1.5 whitespace-nowrap text-accent hover:underline"
              >
                {content}
              </AppLink>
            ) : (
              <span className="flex h-6 items-center gap-1.5">
                {content} <span className="shrink-0 text-xs text-muted">not collected</span>
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
