"use client";

import type { ReactNode } from "react";
import { ButtonLink, useLinks } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";

/** Absent when no link has a time, since there would be nothing to zoom to. */
export function ShowOnTimeline({ finding, primary }: { finding: DetailedFinding; primary?: boolean }): ReactNode {
  const links = useLinks();
  if (finding.chain.every(({ start }) => start === null)) return null;
  return (
    <ButtonLink variant={primary ? "primary" : undefined} href={links.fresh("timeline", { finding: finding.id })}>
      Show on timeline
    </ButtonLink>
  );
}
