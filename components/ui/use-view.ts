"use client";

import { useParams, useSearchParams } from "next/navigation";
import { useCallback, useEffect, useMemo, useSyncExternalStore } from "react";
import {
  type ArchiveLinks,
  archiveLinks,
  readView,
  SHARED_PARAMS,
  type View,
  type ViewParams,
  writeView,
} from "@/lib/model/view";

/** "gesture" is for typing, dragging and wheeling: one burst of changes becomes one step of Back. */
export type HistoryMode = "push" | "replace" | "gesture";
export type SetView<Own> = (changes: Partial<View<Own>>, mode?: HistoryMode) => void;

const GESTURE_PAUSE_MS = 1000;

// The router learns of a new address in a transition. Until then this holds it, so that controls answer at once.
let ahead: string | null = null;
let lastGesture: { at: number; href: string } | null = null;
const listeners = new Set<() => void>();

function setAhead(search: string | null): void {
  ahead = search;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function normalised(search: string): string {
  return new URLSearchParams(search).toString();
}

function navigate(search: string, mode: HistoryMode): void {
  if (normalised(search) === normalised(location.search)) return;
  const continues =
    mode === "gesture" && lastGesture?.href === location.href && performance.now() - lastGesture.at < GESTURE_PAUSE_MS;
  const url = search ? `${location.pathname}?${search}` : location.pathname;
  if (mode === "replace" || continues) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  lastGesture = mode === "gesture" ? { at: performance.now(), href: location.href } : null;
  setAhead(normalised(search));
}

export function useSearch(): string {
  const routed = useSearchParams().toString();
  const pending = useSyncExternalStore(
    subscribe,
    () => ahead,
    () => null,
  );
  useEffect(() => {
    if (pending !== null && routed === normalised(location.search)) setAhead(null);
  }, [pending, routed]);
  return pending ?? routed;
}

/** The state in the address bar: the shared parameters, and the view's own (declare those at module level). */
export function useView<Own extends ViewParams = Record<never, never>>(own?: Own): [View<Own>, SetView<Own>] {
  const search = useSearch();
  const view = useMemo(() => readView(search, own), [search, own]);
  const setView = useCallback<SetView<Own>>(
    (changes, mode = "push") => navigate(writeView(location.search, changes, own), mode),
    [own],
  );
  return [view, setView];
}

export function useZone(): string {
  const search = useSearch();
  return useMemo(() => SHARED_PARAMS.tz.read(new URLSearchParams(search).getAll("tz")), [search]);
}

/** The archive in the address; "" on pages outside one. */
export function useArchiveId(): string {
  return useParams<{ id?: string }>().id ?? "";
}

/** Links into the current archive, or into another one, to which only the zone is carried. */
export function useLinks(archiveId?: string): ArchiveLinks {
  const current = useArchiveId();
  const [view] = useView();
  const id = archiveId ?? current;
  return useMemo(() => archiveLinks(id, id === current ? view : { tz: view.tz }), [id, current, view]);
}
