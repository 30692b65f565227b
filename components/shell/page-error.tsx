"use client";

import type { ReactNode } from "react";
import { ErrorState } from "../ui";

/** A page that threw while drawing. Within an archive the header stays, so the other views remain in reach. */
export function PageError({ error }: { error: Error }): ReactNode {
  return <ErrorState title="This page could not be drawn" error={error} onRetry={() => location.reload()} />;
}
