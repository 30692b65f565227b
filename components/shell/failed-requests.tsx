"use client";

import { type Query, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { ApiError, Notice, RetryButton } from "../ui";
import { ownedFailures } from "../ui/own-failures";

/** These say something about the thing asked for, which the page words itself. Asking again changes nothing. */
const ANSWERS = [400, 403, 404];
/** Time for a component to show the failure itself. */
const GRACE_MS = 200;

function failedUnseen({ state: { error, fetchStatus } }: Query): boolean {
  return (
    error instanceof ApiError && fetchStatus === "idle" && !ANSWERS.includes(error.status) && !ownedFailures.has(error)
  );
}

const UNSEEN = { type: "active", predicate: failedUnseen } as const;

/** Reports every failed request that nothing else does, so that a gap in a page never reads as "there is none". */
export function FailedRequests(): ReactNode {
  const client = useQueryClient();
  const [error, setError] = useState<Error | null>(null);
  useEffect(() => {
    const cache = client.getQueryCache();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = cache.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => setError(cache.findAll(UNSEEN)[0]?.state.error ?? null), GRACE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [client]);
  return (
    error && (
      <div className="fixed right-3 bottom-3 z-50 ml-3 flex max-w-xl items-center gap-2 rounded-lg border border-line-strong bg-panel p-2 shadow-xl">
        <Notice tone="critical">Part of this page is missing or out of date. {error.message}</Notice>
        <RetryButton error={error} onRetry={() => client.refetchQueries(UNSEEN)} />
      </div>
    )
  );
}
