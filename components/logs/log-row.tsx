import { memo, type ReactNode } from "react";
import type { AuditFields } from "@/lib/model/api/explore";
import type { LogLevel } from "@/lib/model/contract";
import { shortenMiddle } from "@/lib/model/format";
import { formatDuration } from "@/lib/model/time";
import { wallClock } from "@/lib/model/zone";
import { cx } from "../ui";
import type { ArrangedLine } from "./arrange-lines";
import { rowProps } from "./line-scroller";
import { MarkedText } from "./marked-text";
import { NoteMark } from "./noted-lines";
import { lineKey } from "./params";
import { sourceLabel } from "./source-label";

export interface LogRowProps extends ArrangedLine {
  /** Set on the first line of a day, and of the lines that have no time. */
  heading: string | null;
  zone: string;
  color: string;
  selected: boolean;
  noted: boolean;
  raw: boolean;
  wrap: boolean;
  /** Lines are filtered out, so a pause may not be the source's own. */
  filtered: boolean;
}

const LEVELS: Record<LogLevel, { label: string; className: string }> = {
  debug: { label: "debug", className: "text-muted" },
  info: { label: "info", className: "text-muted" },
  warning: { label: "warn", className: "text-warning" },
  error: { label: "error", className: "text-critical" },
  fatal: { label: "fatal", className: "font-bold text-critical" },
};
const SOURCE_CHARACTERS = 28;

export function LevelText({ level, inferred }: { level: LogLevel; inferred?: boolean }): ReactNode {
  return (
    <span
      title={inferred ? "Inferred from the wording: the line states no level" : undefined}
      className={cx(LEVELS[level].className, inferred && "italic")}
    >
      {LEVELS[level].label}
      {inferred && "?"}
    </span>
  );
}

function auditText({ status, verb, resource, user, uri }: AuditFields): string {
  return `${status ?? "–"} ${verb ?? "–"} ${resource ?? "–"} by ${user ?? "–"}  ${uri ?? ""}`;
}

export const LogRow = memo(function LogRow(props: LogRowProps): ReactNode {
  const { line, time, joined, silence, heading, zone, color, selected, noted, raw, wrap, filtered } = props;
  const matchInPrefix = (line.matches?.[0]?.[0] ?? line.messageStart) < line.messageStart;
  const label = sourceLabel(line);
  return (
    <>
      {(silence !== null || heading) && (
        <div
          aria-hidden="true"
          className={cx("border-y font-sans text-muted select-none", silence === null ? "bg-sunken" : "hatched")}
        >
          <span className={cx("sticky left-2 px-1", silence !== null && "bg-panel")}>
            {silence !== null && (
              <b className="font-medium text-ink">
                {formatDuration(silence)} {filtered ? "without a matching line" : "of silence"}
              </b>
            )}
            {silence !== null && heading && " · "}
            {heading}
          </span>
        </div>
      )}
      <div
        {...rowProps(lineKey(line), selected)}
        style={{ borderLeftColor: color }}
        className={cx(
          "flex cursor-pointer gap-x-2 max-sm:flex-wrap max-sm:border-b max-sm:border-b-line border-l-3 pr-3 pl-1.5",
          selected ? "bg-accent-soft" : "hover:bg-sunken",
        )}
      >
        {silence !== null && <span className="sr-only">After {formatDuration(silence)}:</span>}
        <span className="w-[12ch] shrink-0 whitespace-pre text-muted">
          {!joined && time !== null && wallClock(time, zone, "millisecond").slice(11)}
        </span>
        <span className="w-[6ch] shrink-0 whitespace-pre">
          {!joined && <LevelText level={line.level} inferred={line.levelInferred} />}
        </span>
        <span
          title={[label, line.namespace, line.node].filter(Boolean).join("\n")}
          style={{ color, width: `${SOURCE_CHARACTERS}ch` }}
          className="shrink-0 overflow-hidden whitespace-pre max-sm:min-w-0 max-sm:flex-1"
        >
          {!joined && shortenMiddle(label, SOURCE_CHARACTERS)}
        </span>
        {noted && <NoteMark />}
        <span className="min-w-0 max-sm:w-full">
          {line.audit && !raw ? (
            auditText(line.audit)
          ) : (
            <MarkedText excerpt={line} start={raw || matchInPrefix ? 0 : line.messageStart} clipped={!raw && !wrap} />
          )}
        </span>
      </div>
    </>
  );
});
