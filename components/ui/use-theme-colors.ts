"use client";

import { useMemo, useSyncExternalStore } from "react";

const DARK = "(prefers-color-scheme: dark)";

function subscribe(onChange: () => void): () => void {
  const media = matchMedia(DARK);
  const observer = new MutationObserver(onChange);
  media.addEventListener("change", onChange);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    media.removeEventListener("change", onChange);
    observer.disconnect();
  };
}

/** The theme's colours by token ("critical-fill"), for a canvas. Declare `tokens` at module level. */
export function useThemeColors<Token extends string>(tokens: readonly Token[]): Record<Token, string> {
  const theme = useSyncExternalStore(
    subscribe,
    () => `${document.documentElement.dataset.theme} ${matchMedia(DARK).matches}`,
    () => null,
  );
  return useMemo(() => {
    const style = theme === null ? null : getComputedStyle(document.documentElement);
    const colors = tokens.map((token) => [token, style?.getPropertyValue(`--color-${token}`).trim() ?? ""]);
    return Object.fromEntries(colors) as Record<Token, string>;
  }, [theme, tokens]);
}
