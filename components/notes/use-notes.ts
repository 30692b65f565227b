"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import type { LapsedDismissal, NewNote, Note, Verdict } from "@/lib/model/api";
import { useArchive } from "../shell/use-archive";
import { api, apiKey, useApi, usePagedApi } from "../ui";

// Colleagues write these too, so unlike an index they go stale.
const SHARED_WITH_OTHERS = { staleTime: 5_000, refetchInterval: 30_000, refetchOnWindowFocus: true };

/** Resolves once a change is made, and what depends on it shows it. A refusal may mean that they are stale too. */
function useChange(...keys: string[][]): (sent: Promise<unknown>) => Promise<void> {
  const client = useQueryClient();
  return async (sent) => {
    await sent.finally(() => Promise.all(keys.map((queryKey) => client.invalidateQueries({ queryKey }))));
  };
}

export interface Notes {
  /** Oldest first. */
  notes: Note[];
  isPending: boolean;
  error: Error | null;
  add(note: NewNote): Promise<void>;
  edit(noteId: string, text: string): Promise<void>;
  remove(noteId: string): Promise<void>;
}

export function useNotes(id: string): Notes {
  const list = usePagedApi("/archives/{id}/notes", { id }, (page) => page.notes, SHARED_WITH_OTHERS);
  const { rows, isPending, error, loadMore } = list;
  // Any note may mark a line or a moment that is on the screen.
  useEffect(loadMore, [loadMore]);
  const change = useChange(apiKey("/archives/{id}/notes", { id }));
  return {
    notes: rows,
    isPending,
    error,
    add: (body) => change(api("POST /archives/{id}/notes", { id }, { body })),
    edit: (noteId, text) => change(api("PATCH /archives/{id}/notes/{noteId}", { id, noteId }, { body: { text } })),
    remove: (noteId) => change(api("DELETE /archives/{id}/notes/{noteId}", { id, noteId })),
  };
}

export interface Verdicts {
  /** By finding id. */
  verdicts: ReadonlyMap<string, Verdict>;
  lapsed: readonly LapsedDismissal[];
  isPending: boolean;
  /** Null withdraws the verdict. */
  set(findingId: string, verdict: Verdict["verdict"] | null): Promise<void>;
}

export function useVerdicts(id: string): Verdicts {
  const { data, isPending } = useApi("/archives/{id}/verdicts", { id }, SHARED_WITH_OTHERS);
  const revision = useArchive(id).data?.revision;
  const change = useChange(
    apiKey("/archives/{id}/verdicts", { id }),
    apiKey("/archives/{id}/overview", { id }),
    apiKey("/archives/{id}", { id }),
    apiKey("/compare", {}),
    apiKey("/archives", {}),
  );
  return {
    verdicts: useMemo(() => new Map(data?.verdicts.map((verdict) => [verdict.findingId, verdict])), [data]),
    lapsed: data?.lapsed ?? [],
    isPending,
    set: (findingId, verdict) =>
      change(
        verdict
          ? api("PUT /archives/{id}/verdicts/{findingId}", { id, findingId }, { body: { verdict, revision } })
          : api("DELETE /archives/{id}/verdicts/{findingId}", { id, findingId }),
      ),
  };
}
