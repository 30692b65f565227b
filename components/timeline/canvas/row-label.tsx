import { memo, type ReactNode } from "react";
import { Button, cx, Icon, MiddleText } from "@/components/ui";
import type { LaneRow } from "@/lib/model/timeline";
import { ROW_HEIGHT } from "./layout";
import type { CanvasRow } from "./rows";

export interface RowActions {
  onToggle?(row: LaneRow): void;
  onPin?(row: LaneRow): void;
  onSelectStep?(number: number): void;
}

interface RowLabelProps extends RowActions {
  row: CanvasRow;
  /** Shown after a lane's name. */
  kind: string | null;
  y: number;
  fixed: boolean;
  isPinned: boolean;
}

const INDENT = 14;

/** Labels are elements and not drawn, so that they can be focused, read aloud and copied. */
export const RowLabel = memo(function RowLabel(props: RowLabelProps): ReactNode {
  const { row, kind, y, fixed, isPinned, onToggle, onPin, onSelectStep } = props;
  const { type, label, expanded, failing, step, more } = row;
  const toggles = expanded !== null && onToggle !== undefined;
  const note = type === "lane" ? kind : more ? null : row.detail;
  const content = (
    <>
      {toggles && <Icon name={type === "more" ? "plus" : expanded ? "down" : "right"} className="size-3 text-muted" />}
      {failing && (
        <span className={cx("flex", failing === "critical" ? "text-critical" : "text-warning")}>
          <Icon name={failing} className="size-3" />
          <span className="sr-only">{failing} at collection:</span>
        </span>
      )}
      {step && (
        <span className="w-4 shrink-0 font-semibold text-accent">
          {step.number}
          <span className="sr-only"> {step.label}: </span>
        </span>
      )}
      <MiddleText text={label} />
      {note && (
        <span className="ml-auto max-w-[45%] shrink-0 truncate pl-1 text-[11px] font-normal text-muted">{note}</span>
      )}
    </>
  );
  const layout = "flex h-full min-w-0 flex-1 items-center gap-1 pr-1.5 text-left";
  const style = { paddingLeft: 8 + row.depth * INDENT + (type === "track" && row.depth > 0 ? 4 : 0) };
  const title = row.detail ? `${label} (${row.detail})` : label;
  return (
    <li
      style={{ top: y, height: ROW_HEIGHT }}
      className={cx(
        "group/row absolute inset-x-0 flex items-center border-b text-xs",
        type === "group" ? "bg-sunken font-semibold" : "bg-panel",
        (type === "more" || type === "track") && "text-muted",
        fixed ? "z-10 border-line-strong" : "border-line/70",
      )}
    >
      {toggles || (step && onSelectStep) ? (
        <button
          type="button"
          aria-expanded={expanded ?? undefined}
          title={title}
          style={style}
          className={cx(layout, "hover:bg-hover")}
          onClick={() => (step ? onSelectStep?.(step.number) : onToggle?.(row))}
        >
          {content}
        </button>
      ) : (
        <span title={title} style={style} className={layout}>
          {content}
        </span>
      )}
      {more && (
        <button
          type="button"
          aria-label={`${more.label} in ${label}`}
          className="h-full shrink-0 px-1.5 text-[11px] font-normal text-accent hover:bg-hover"
          onClick={() => onToggle?.(more)}
        >
          {more.label.replace(/ lanes?$/, "")}
        </button>
      )}
      {onPin && (type === "lane" || type === "track") && (
        <span
          className={cx(
            "flex shrink-0",
            !isPinned && "w-0 overflow-hidden group-focus-within/row:w-auto group-hover/row:w-auto",
          )}
        >
          <Button
            variant="ghost"
            size="small"
            icon="pin"
            aria-label={`Pin ${label}`}
            aria-pressed={isPinned}
            onClick={() => onPin(row)}
          />
        </span>
      )}
    </li>
  );
});
