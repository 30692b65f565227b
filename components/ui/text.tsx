"use client";

import type { ReactNode } from "react";
import { tellingTail } from "@/lib/model/format";
import { formatTime, type Micros, parseTime } from "@/lib/model/time";
import { formatInZone, type Precision, UTC, wallClock, zoneLabel } from "@/lib/model/zone";
import { cx } from "./cx";
import { useZone } from "./use-view";

export interface TimeTextProps {
  time: string | Micros | null | undefined;
  precision?: Precision;
  /** Leaves the date to the tooltip. */
  clockOnly?: boolean;
  className?: string;
}

/** A time in the chosen zone, which it always names. */
export function TimeText({ time, precision, clockOnly, className }: TimeTextProps): ReactNode {
  const zone = useZone();
  const moment = typeof time === "number" ? time : parseTime(time);
  if (moment === null) return <span className={cx("text-muted", className)}>unknown</span>;
  return (
    <time
      dateTime={formatTime(moment)}
      title={formatInZone(moment, zone, "auto")}
      className={cx("whitespace-nowrap", className)}
    >
      {wallClock(moment, zone, precision).slice(clockOnly ? 11 : 0)}{" "}
      <span className="text-[0.85em] text-muted">{zoneLabel(moment, zone)}</span>
    </time>
  );
}

/** The pixels that a table's cell needs for a TimeText, in a font as wide as DejaVu Sans. */
export function useTimeWidth(): number {
  return useZone() === UTC ? 196 : 240;
}

/** A name that shrinks in the middle to fit its box, and is whole when copied or read aloud. */
export function MiddleText({
  text,
  drawn = text,
  tail = tellingTail(drawn),
  className,
}: {
  text: string;
  /** A shorter form to draw in its place. */
  drawn?: string;
  tail?: number;
  className?: string;
}): ReactNode {
  const characters = [...drawn];
  const cut = characters.length > tail + 4 ? characters.length - tail : characters.length;
  // A browser copies flex items as separate lines, so the two halves are only drawn, and the text lies over them.
  return (
    <span
      title={text}
      className={cx("inline-block max-w-full min-w-0 overflow-hidden align-bottom whitespace-pre", className)}
    >
      <span aria-hidden="true" className="flex h-[1lh] select-none">
        <span
          data-text={characters.slice(0, cut).join("")}
          className="overflow-hidden text-ellipsis before:content-[attr(data-text)]"
        />
        <span
          data-text={characters.slice(cut).join("")}
          className="max-w-[calc(100%-1.65em)] shrink-0 overflow-hidden text-ellipsis before:content-[attr(data-text)]"
        />
      </span>
      <span className="-mt-[1lh] block w-0 min-w-full overflow-hidden text-transparent selection:bg-accent/25 selection:text-transparent">
        {text}
      </span>
    </span>
  );
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return <kbd className="rounded border bg-sunken px-1 font-sans text-xs text-muted">{children}</kbd>;
}

/** Names the browser's tab. One per page. */
export function PageTitle({ parts }: { parts: readonly string[] }): ReactNode {
  return <title>{[...parts, "Gatherline"].join(" · ")}</title>;
}
