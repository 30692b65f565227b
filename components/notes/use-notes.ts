"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { apiPaths, type NewNote, type Note, type Verdict } from "@/lib/model/api";
import { type ApiRequest, api, apiKey, useApi } from "../ui";

// Colleagues write these too, so unlike an index they go stale.
const SHARED_WITH_OTHERS = { staleTime: 5_000, refetchInterval: 30_000, refetchOnWindowFocus: true };
const NO_NOTES: Note[] = [];

/** Sends a change, and resolves once the list at `listPath` shows it. */
function useChange(listPath: string): (path: string, request: ApiRequest) => Promise<void> {
  const client = useQueryClient();
  return async (path, request) => {
    await api(path, request);
    await client.invalidateQueries({ queryKey: apiKey(listPath) });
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

export function useNotes(archiveId: string): Notes {
  const path = apiPaths.notes(archiveId);
  const { data, isPending, error } = useApi<{ notes: Note[] }>(path, {}, SHARED_WITH_OTHERS);
  const change = useChange(path);
  return {
    notes: data?.notes ?? NO_NOTES,
    isPending,
    error,
    add: (body) => change(path, { method: "POST", body }),
    edit: (noteId, text) => change(apiPaths.note(archiveId, noteId), { method: "PATCH", body: { text } }),
    remove: (noteId) => change(apiPaths.note(archiveId, noteId), { method: "DELETE" }),
  };
}

export interface Verdicts {
  /** By finding id. */
  verdicts: ReadonlyMap<string, Verdict>;
  isPending: boolean;
  /** Null withdraws the verdict. */
  set(findingId: string, verdict: Verdict["verdict"] | null): Promise<void>;
}

export function useVerdicts(archiveId: string): Verdicts {
  const path = apiPaths.verdicts(archiveId);
  const { data, isPending } = useApi<{ verdicts: Verdict[] }>(path, {}, SHARED_WITH_OTHERS);
  const change = useChange(path);
  return {
    verdicts: useMemo(() => new Map(data?.verdicts.map((verdict) => [verdict.findingId, verdict])), [data]),
    isPending,
    set: (findingId, verdict) =>
      change(
        apiPaths.verdict(archiveId, findingId),
        verdict ? { method: "PUT", body: { verdict } } : { method: "DELETE" },
      ),
  };
}
