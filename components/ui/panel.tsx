"use client";

import { type ReactNode, useRef } from "react";
import { cx } from "./cx";
import { useScrollMemory } from "./use-scroll-memory";

export interface PanelProps {
  title: string;
  /** At the right of the heading: a count, a link, buttons. */
  aside?: ReactNode;
  /** No padding, for tables and lists that reach the edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, aside, flush, className, children }: PanelProps): ReactNode {
  return (
    <section aria-label={title} className={cx("min-w-0 rounded-lg border bg-panel", className)}>
      <div className="flex min-h-9 flex-wrap items-center justify-between gap-x-3 border-b px-3">
        <h2 className="font-semibold">{title}</h2>
        {aside && <div className="flex items-center gap-2 text-muted">{aside}</div>}
      </div>
      <div className={flush ? "max-sm:relative max-sm:overflow-x-auto" : "p-3"}>{children}</div>
    </section>
  );
}

/** A page that scrolls as a document, as opposed to one that fills the window. */
export function ScrollPage({ children }: { children: ReactNode }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useScrollMemory(scroller, "page");
  return (
    <div ref={scroller} className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-[88rem] flex-col gap-3 p-4 max-sm:p-2">{children}</div>
    </div>
  );
}

/** Labelled values. Null is shown as unknown. */
export function Facts({ facts }: { facts: readonly (readonly [string, ReactNode])[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[max-content_minmax(0,1fr)] gap-x-4 gap-y-1">
      {facts.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere">{value ?? <span className="text-muted">unknown</span>}</dd>
        </div>
      ))}
    </dl>
  );
}
