import type { ReactNode } from "react";
import { cx } from "./cx";

const CIRCLE = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z";

const PATHS = {
  check: "m3 8.5 3.2 3.2L13 4.5",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  down: "m4 6 4 4 4-4",
  up: "m4 10 4-4 4 4",
  left: "m10 4-4 4 4 4",
  right: "m6 4 4 4-4 4",
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.3 7.8L14 14",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  upload: "M8 10.5v-8M4.5 5.5 8 2l3.5 3.5M2.5 13.5h11",
  swap: "M2.5 5h11M11 2.5 13.5 5 11 7.5M13.5 11h-11M5 8.5 2.5 11 5 13.5",
  compare: "M2 3h4.5v10H2zM9.5 3H14v10H9.5z",
  note: "M2.5 3h11v8h-6l-3 2.5V11h-2z",
  pin: "M5.5 2h5M6.5 2v4.5L4 9.5h8l-2.5-3V2M8 9.5V14",
  file: "M3.5 2h6l3 3v9h-9zM9.5 2v3h3",
  folder: "M2 3.5h4l1.5 2H14v7.5H2z",
  user: "M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2ZM3 13.5c.4-2.4 2.3-3.6 5-3.6s4.6 1.2 5 3.6",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  clock: `${CIRCLE}M8 4.5V8l2.3 1.5`,
  critical: "M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4L1.75 10.6V5.4zM6 6l4 4m0-4-4 4",
  warning: "M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5v.1",
  info: `${CIRCLE}M8 7.5V11M8 5v.1`,
  ok: `${CIRCLE}m-2.7 6.45 1.9 1.9 3.5-3.9`,
  unknown: `${CIRCLE}M6.2 6.3a1.85 1.85 0 1 1 1.8 2V9M8 11.3v.1`,
  sun: "M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4ZM8 1.5v1.2m0 10.6v1.2M1.5 8h1.2m10.6 0h1.2M3.4 3.4l.8.8m7.6 7.6.8.8m0-9.2-.8.8m-7.6 7.6-.8.8",
  moon: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7Z",
  screen: "M2 3h12v8H2zM6 13.5h4",
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration only: the text or label beside it carries the meaning. */
export function Icon({ name, className }: { name: IconName; className?: string }): ReactNode {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 16 16"
      width="14"
      height="14"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.5"
      strokeLinecap="round"
      strokeLinejoin="round"
      className={cx("shrink-0", className)}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
