"use client";

import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { messageOf } from "@/lib/model/errors";
import { Button, cx, Notice } from "../ui";
import type { Direction, LineWindow, WindowPage } from "./use-line-window";

export interface LineScrollerProps {
  label: string;
  source: LineWindow<WindowPage<unknown>>;
  /** The rows' keys, in order. Each row spreads `rowProps`. */
  keys: readonly string[];
  selectedKey: string | null;
  /** The row that the list opens on, if not the first. */
  openAt: string | null;
  /** It is put at the very top, with nothing of what precedes it. */
  openAtTop?: boolean;
  wrap: boolean;
  /** `stepping` is true for the arrow keys, whose many steps should not fill the history. */
  onSelect(key: string | null, stepping: boolean): void;
  onJump(end: "first" | "last"): void;
  onTopRow?(key: string): void;
  children: ReactNode;
}

const LOAD_AHEAD_PIXELS = 1200;
const SELECTED_ID = "selected-line";

export function rowProps(
  key: string,
  selected: boolean,
): { role: "option"; id: string | undefined; "data-key": string; "aria-selected": boolean } {
  return { role: "option", id: selected ? SELECTED_ID : undefined, "data-key": key, "aria-selected": selected };
}

function rowsOf(scroller: HTMLElement): HTMLElement[] {
  return [...scroller.querySelectorAll<HTMLElement>("[data-key]")];
}

/** A list of lines that loads more at either end, and holds still while lines come and go. */
export function LineScroller(props: LineScrollerProps): ReactNode {
  const { label, source, keys, selectedKey, openAt, openAtTop, wrap, onSelect, onJump, onTopRow, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  /** The top row in sight, and where it was in the list when last seen. */
  const anchor = useRef<{ row: HTMLElement; top: number } | null>(null);
  const settled = useRef(false);
  const { extend, more } = source;

  const observe = useCallback(() => {
    const list = scroller.current;
    if (!list) return;
    const row = rowsOf(list).find(({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > list.scrollTop + 1);
    anchor.current = row ? { row, top: row.offsetTop } : null;
    if (row?.dataset.key) onTopRow?.(row.dataset.key);
    const below = list.scrollHeight - list.scrollTop - list.clientHeight;
    const near: Record<Direction, boolean> = {
      previous: list.scrollTop < LOAD_AHEAD_PIXELS,
      next: below < LOAD_AHEAD_PIXELS,
    };
    for (const direction of ["previous", "next"] as const) if (near[direction]) extend(direction);
  }, [extend, onTopRow]);

  useLayoutEffect(() => {
    const list = scroller.current;
    if (!list) return;
    const held = anchor.current;
    if (held?.row.isConnected && held.row.offsetTop !== held.top) list.scrollTop += held.row.offsetTop - held.top;
    if (!settled.current) {
      // The lines before the opening one arrive second, and only then is there room to show some of them.
      const row = rowsOf(list).find(({ dataset }) => dataset.key === openAt);
      if (row) list.scrollTop = row.offsetTop - (openAtTop ? 0 : list.clientHeight / 3);
      settled.current = !more.previous || source.lines.length > (source.opening?.lines.length ?? 0);
    }
    observe();
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the selection
  useEffect(() => {
    const list = scroller.current;
    const row = list?.querySelector<HTMLElement>(`#${SELECTED_ID}`);
    if (!list || !row) return;
    const reveal = (): void => {
      const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
      list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
    };
    const match = row.querySelector("mark")?.getBoundingClientRect();
    const frame = list.getBoundingClientRect();
    if (match && (match.left < frame.left || match.right > frame.left + list.clientWidth)) {
      const fromStart = list.scrollLeft + match.left - frame.left;
      list.scrollLeft = fromStart + match.width < list.clientWidth ? 0 : fromStart - list.clientWidth / 3;
    }
    // The details of the selected line open beneath the list, and would hide it.
    const observer = new ResizeObserver(() => row.isConnected && reveal());
    observer.observe(list);
    return () => observer.disconnect();
  }, [selectedKey]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const current = selectedKey === null ? -1 : keys.indexOf(selectedKey);
    if (step) {
      const key = current < 0 ? anchor.current?.row.dataset.key : keys[current + step];
      if (key) onSelect(key, true);
    } else if (event.key === "Escape") onSelect(null, false);
    else if (event.key === "Home" || event.key === "End") onJump(event.key === "Home" ? "first" : "last");
    else return;
    event.preventDefault();
  }

  function onClick({ target }: MouseEvent): void {
    const key = (target as Element).closest<HTMLElement>("[data-key]")?.dataset.key;
    if (key && getSelection()?.isCollapsed) onSelect(key, false);
  }

  return (
    <>
      <div
        ref={scroller}
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={selectedKey !== null && keys.includes(selectedKey) ? SELECTED_ID : undefined}
        onScroll={observe}
        onKeyDown={onKeyDown}
        onClick={onClick}
        className="@container relative min-h-0 flex-1 overflow-auto bg-panel font-mono text-xs leading-5 [overflow-anchor:none]"
      >
        <div
          className={cx(
            "min-w-full",
            wrap
              ? "wrap-anywhere whitespace-pre-wrap"
              : "whitespace-pre-wrap max-sm:wrap-anywhere sm:w-max sm:whitespace-pre",
          )}
        >
          {children}
          {more.next && !source.error && (
            <p aria-hidden="true" className="px-3 font-sans text-muted">
              Loading…
            </p>
          )}
        </div>
      </div>
      {source.error !== null && (
        <Notice tone="critical" className="border-t">
          {messageOf(source.error)}{" "}
          <Button size="small" onClick={source.retry}>
            Try again
          </Button>
        </Notice>
      )}
    </>
  );
}
