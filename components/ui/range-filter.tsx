"use client";

import { type ReactNode, useState } from "react";
import { DAY, formatDuration, HOUR, MINUTE, type Micros, SECOND } from "@/lib/model/time";
import type { TimeRange } from "@/lib/model/timeline";
import { formatInZone, parseInZone, wallClock } from "@/lib/model/zone";
import { Button } from "./button";
import { TextField } from "./form-dialog";
import { ACTIVE_FILTER_CLASS } from "./multi-select";
import { Popover } from "./popover";
import { ErrorNotice } from "./states";
import { useView } from "./use-view";

const PRESETS = [15 * MINUTE, HOUR, 6 * HOUR, DAY];

function describeRange(from: Micros | null, to: Micros | null, zone: string, unset: string): string {
  if (from === null) return to === null ? unset : `Until ${formatInZone(to, zone)}`;
  if (to === null) return `From ${formatInZone(from, zone)}`;
  return `${formatInZone(from, zone)} + ${formatDuration(to - from)}`;
}

export interface RangeFilterProps {
  collectedAt: Micros | null;
  /** What the view shows when no range is set. */
  unset: string;
  /** The range on the screen, with which the form opens. */
  shown?: TimeRange;
}

/** The shared time range. Presets count back from `collectedAt`, since the archive has no "now". */
export function RangeFilter(props: RangeFilterProps): ReactNode {
  const [{ from, to, tz }] = useView();
  const text = describeRange(from, to, tz, props.unset);
  return (
    <Popover
      icon="clock"
      label={text}
      aria-label={`Time range: ${text}`}
      className={from === null && to === null ? undefined : ACTIVE_FILTER_CLASS}
    >
      {(close) => <RangeForm {...props} close={close} />}
    </Popover>
  );
}

function RangeForm({ collectedAt, unset, shown, close }: RangeFilterProps & { close(): void }): ReactNode {
  const [view, setView] = useView();
  const [error, setError] = useState<string | null>(null);
  const example = collectedAt === null ? "YYYY-MM-DD hh:mm:ss" : wallClock(collectedAt, view.tz);
  const start = view.from ?? (shown ? Math.floor(shown.from / SECOND) * SECOND : null);
  const end = view.to ?? (shown ? Math.ceil(shown.to / SECOND) * SECOND : null);
  const near = start !== null && end !== null ? (start + end) / 2 : (start ?? end ?? collectedAt);
  const read = (text: string): Micros | null => parseInZone(text, view.tz, near);
  const written = (time: Micros | null): string => (time === null ? "" : wallClock(time, view.tz, "auto"));

  function apply(from: Micros | null, to: Micros | null): void {
    setView({ from, to });
    close();
  }

  function submit(form: FormData): void {
    const texts = ["from", "to"].map((name) => String(form.get(name)).trim());
    const unreadable = texts.find((text) => text !== "" && read(text) === null);
    const [from = null, to = null] = texts.map(read);
    if (unreadable) setError(`“${unreadable}” is not a time. Write it as ${example}.`);
    else if (from !== null && to !== null && from >= to) setError("The range must end after it starts.");
    else apply(from, to);
  }

  return (
    <form
      className="flex w-80 flex-col gap-2 p-2"
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      <TextField name="from" label={`From (${view.tz})`} placeholder={example} defaultValue={written(start)} />
      <TextField name="to" label={`To (${view.tz})`} placeholder={example} defaultValue={written(end)} />
      <ErrorNotice error={error} />
      {collectedAt !== null && (
        <fieldset className="flex gap-1">
          <legend className="mb-1 text-xs text-muted">Before collection ended</legend>
          {PRESETS.map((length) => (
            <Button key={length} size="small" onClick={() => apply(collectedAt - length, collectedAt)}>
              {formatDuration(length)}
            </Button>
          ))}
        </fieldset>
      )}
      <div className="flex justify-end gap-2">
        <Button onClick={() => apply(null, null)}>{unset}</Button>
        <Button type="submit" variant="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
