"use client";

import { useEffect, useState } from "react";
import { useView } from "../ui";
import { LOG_PARAMS } from "./params";

const PAUSE_MS = 300;
const USER_EVENTS = ["wheel", "pointerdown", "keydown"] as const;

/**
 * Keeps the key of the top line in the address, so that a link, a reload and Back all return to the same place.
 * Changing the address cancels a navigation that is under way, so it is done only in answer to the user's own
 * scrolling, and at the latest just before their next click or Enter.
 */
export function useScrollAddress(topKey: string | null, opensOnIt: boolean): void {
  const [, setView] = useView(LOG_PARAMS);
  const [touched, setTouched] = useState(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new list forgets the last one's place, once
  useEffect(() => {
    if (!opensOnIt) setView({ top: null }, "replace");
    const stop = new AbortController();
    const notice = ({ target }: Event): void => {
      if (target instanceof Element && target.closest("[role=listbox]")) setTouched(true);
    };
    for (const type of USER_EVENTS) addEventListener(type, notice, { passive: true, signal: stop.signal });
    return () => stop.abort();
  }, []);

  useEffect(() => {
    if (!touched) return;
    const { pathname } = location;
    const stop = new AbortController();
    const timer = setTimeout(write, PAUSE_MS);
    function cancel(): void {
      clearTimeout(timer);
      stop.abort();
    }
    function write(): void {
      cancel();
      if (location.pathname === pathname) setView({ top: LOG_PARAMS.top.read([topKey ?? ""]) }, "replace");
    }
    const first = { capture: true, signal: stop.signal };
    addEventListener("pointerdown", write, first);
    addEventListener("keydown", ({ key }) => key === "Enter" && write(), first);
    return cancel;
  }, [touched, topKey, setView]);
}
