"use client";

import {
  type QueryClient,
  type QueryFilters,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import type { ArchiveChanges, ArchiveDetails } from "@/lib/model/api";
import { type ApiError, api, apiKey, useApi } from "../ui";

const PROGRESS_POLL_MS = 500;
/** A colleague may add files, or the rules may change, while a page is open. */
const IDLE_POLL_MS = 30_000;

export function isBusy(archive: ArchiveDetails): boolean {
  return archive.state === "indexing";
}

/** Follows the archive, closely while it is being indexed. */
export function useArchive(id: string | null): UseQueryResult<ArchiveDetails, ApiError> {
  return useApi("/archives/{id}", id !== null ? { id } : null, {
    staleTime: 2_000,
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) =>
      state.data && state.error?.status !== 404 ? (isBusy(state.data) ? PROGRESS_POLL_MS : IDLE_POLL_MS) : false,
  });
}

export async function refreshArchive(client: QueryClient, id: string): Promise<void> {
  const keys = [apiKey("/archives", {}), apiKey("/archives/{id}", { id })];
  await Promise.all(keys.map((queryKey) => client.invalidateQueries({ queryKey })));
}

export type ArchiveAction =
  "retry" | "cancel" | "delete" | "delete-with-sharers" | { removeUpload: string } | ArchiveChanges;

export function useArchiveAction(id: string): UseMutationResult<unknown, Error, ArchiveAction> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (action: ArchiveAction) => {
      if (typeof action === "object" && "removeUpload" in action) {
        return api("DELETE /archives/{id}/original", { id, upload: action.removeUpload });
      }
      if (action === "delete-with-sharers") return api("DELETE /archives/{id}", { id, sharing: true });
      if (typeof action === "object") return api("PATCH /archives/{id}", { id }, { body: action });
      if (action === "delete") return api("DELETE /archives/{id}", { id });
      return api(`POST /archives/{id}/${action}`, { id });
    },
    onSuccess: () => refreshArchive(client, id),
  });
}

const cachedRevisions = new Map<string, string>();

/** Cached answers describe one index. They are fetched anew when the archive has been indexed again. */
export function useFreshIndex(id: string, revision: string | null): void {
  const client = useQueryClient();
  useEffect(() => {
    if (revision === null) return;
    const cached = cachedRevisions.get(id);
    cachedRevisions.set(id, revision);
    if (cached === undefined || cached === revision) return;
    const ofArchive: QueryFilters = { predicate: ({ queryKey }) => JSON.stringify(queryKey).includes(id) };
    // Invalidating alone would let a first answer that is under way stand, though it may be the old index's.
    void client.cancelQueries(ofArchive).then(() => client.invalidateQueries(ofArchive));
  }, [client, id, revision]);
}
