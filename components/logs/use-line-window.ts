"use client";

import { useCallback, useEffect, useMemo, useRef, useState } from "react";

export interface WindowPage<Line> {
  lines: Line[];
  next: string | null;
  previous: string | null;
}

export type Direction = "next" | "previous";

export interface LineWindow<Page extends WindowPage<unknown>> {
  lines: Page["lines"];
  /** The page that was loaded first, even after it has left the window. */
  opening: Page | null;
  more: Record<Direction, boolean>;
  error: unknown;
  /** Does nothing while a page is loading, or after a failure. */
  extend(direction: Direction): void;
  retry(): void;
}

/** Far more than a screen holds, and few enough to keep in the document. */
const MOST_LINES = 900;

function trimmed<Page extends WindowPage<unknown>>(pages: Page[], grown: Direction): Page[] {
  const kept = [...pages];
  const size = (): number => kept.reduce((sum, page) => sum + page.lines.length, 0);
  while (kept.length > 2 && size() > MOST_LINES) grown === "next" ? kept.shift() : kept.pop();
  return kept;
}

/**
 * A window that slides both ways over any number of lines. It keeps the `load` of its first render, so give the
 * component a key to start anew; unmounting cancels the request.
 */
export function useLineWindow<Page extends WindowPage<unknown>>(
  load: (cursor: string | null, signal: AbortSignal) => Promise<Page>,
): LineWindow<Page> {
  const loader = useRef(load);
  const [state, setState] = useState<{ pages: Page[]; opening: Page | null }>({ pages: [], opening: null });
  const [wanted, setWanted] = useState<{ direction: Direction; cursor: string | null } | null>({
    direction: "next",
    cursor: null,
  });
  const [error, setError] = useState<unknown>(null);

  useEffect(() => {
    if (!wanted) return;
    const request = new AbortController();
    loader.current(wanted.cursor, request.signal).then(
      (page) => {
        if (request.signal.aborted) return;
        setState(({ pages, opening }) => ({
          pages: trimmed(wanted.direction === "next" ? [...pages, page] : [page, ...pages], wanted.direction),
          opening: opening ?? page,
        }));
        setWanted(null);
      },
      (failure: unknown) => request.signal.aborted || setError(failure),
    );
    return () => request.abort();
  }, [wanted]);

  const { pages, opening } = state;
  const [previous, next] = [pages[0]?.previous, pages.at(-1)?.next];
  const extend = useCallback(
    (direction: Direction) => {
      const cursor = direction === "next" ? next : previous;
      if (cursor && !wanted) setWanted((current) => current ?? { direction, cursor });
    },
    [next, previous, wanted],
  );
  return {
    lines: useMemo(() => pages.flatMap((page) => page.lines), [pages]),
    opening,
    more: { previous: Boolean(previous), next: Boolean(next) },
    error,
    extend,
    retry() {
      setError(null);
      setWanted(wanted && { ...wanted });
    },
  };
}

/** Calls `onLost` when the selection moves to a line outside the window, as it may after Back. */
export function useFollowSelection(selectedKey: string | null, keys: readonly string[], onLost: () => void): void {
  const last = useRef(selectedKey);
  useEffect(() => {
    if (selectedKey !== last.current && selectedKey !== null && !keys.includes(selectedKey)) onLost();
    last.current = selectedKey;
  }, [selectedKey, keys, onLost]);
}
