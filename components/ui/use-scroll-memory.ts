"use client";

import { usePathname } from "next/navigation";
import { type RefObject, useLayoutEffect, useRef } from "react";
import { useSearch } from "./use-view";

// Pages scroll within the window, where the browser's own restoration does not reach.
const positions = new Map<string, number>();
let returnedTo: string | null = null;
globalThis.addEventListener?.("popstate", () => {
  returnedTo = location.href;
});

/** Back and Forward return to where the element was scrolled. Otherwise a change of `content` starts at the top. */
export function useScrollMemory(scroller: RefObject<HTMLElement | null>, name: string, content?: string): void {
  const place = `${name} ${usePathname()}?${useSearch()}`;
  const shown = useRef(content);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    if (shown.current !== content) element.scrollTop = 0;
    shown.current = content;

    // The content may still be loading, so this tries until it is long enough or the user takes over.
    let wanted = returnedTo === location.href ? positions.get(place) : undefined;
    const growth = new MutationObserver(restore);
    function restore(): void {
      if (element && wanted !== undefined) element.scrollTop = wanted;
      if (!element || wanted === undefined || element.scrollTop >= wanted - 1) settle();
    }
    function settle(): void {
      wanted = undefined;
      growth.disconnect();
      remember();
    }
    function remember(): void {
      if (element && wanted === undefined) positions.set(place, element.scrollTop);
    }
    growth.observe(element, { childList: true, subtree: true });
    restore();

    const stop = new AbortController();
    const options = { passive: true, signal: stop.signal };
    element.addEventListener("scroll", remember, options);
    for (const type of ["wheel", "pointerdown", "keydown"]) element.addEventListener(type, settle, options);
    return () => {
      stop.abort();
      growth.disconnect();
    };
  }, [scroller, place, content]);
}
