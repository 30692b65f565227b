"use client";

import { type ReactNode, useState } from "react";
import { formatCount, shortenMiddle, tellingTail } from "@/lib/model/format";
import { Icon } from "./icon";
import { MenuItem, Popover } from "./popover";
import { MiddleText } from "./text";

export interface MultiSelectProps {
  label: string;
  options: readonly string[];
  values: readonly string[];
  onChange(values: string[]): void;
}

const MOST_SHOWN = 200;

/** Marks a filter's button while it narrows the view. */
export const ACTIVE_FILTER_CLASS = "border-accent! bg-accent-soft! text-accent!";

export function MultiSelect(props: MultiSelectProps): ReactNode {
  const { label, values } = props;
  const [first] = values;
  const chosen =
    first === undefined ? "" : `: ${values.length > 1 ? values.length : shortenMiddle(first, 22, tellingTail(first))}`;
  return (
    <Popover
      className={chosen && ACTIVE_FILTER_CLASS}
      title={values.join(", ") || undefined}
      label={
        <>
          {label + chosen}
          <Icon name="down" className="size-3" />
        </>
      }
    >
      {() => <Choices {...props} />}
    </Popover>
  );
}

function Choices({ label, options, values, onChange }: MultiSelectProps): ReactNode {
  const [text, setText] = useState("");
  // What was chosen on opening comes first, and stays put while boxes are ticked.
  const [leading] = useState(values);
  const all = [...new Set([...leading, ...options])];
  const found = all.filter((option) => option.toLowerCase().includes(text.toLowerCase()));
  const toggle = (option: string): void =>
    onChange(values.includes(option) ? values.filter((value) => value !== option) : [...values, option]);
  return (
    <fieldset aria-label={label} className="flex max-w-md min-w-44 flex-col gap-1">
      {all.length > 8 && (
        <input
          aria-label={`Find a ${label.toLowerCase()}`}
          placeholder="Find…"
          className="field min-w-72"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && found[0] !== undefined && toggle(found[0])}
        />
      )}
      <div className="max-h-72 overflow-y-auto">
        {found.slice(0, MOST_SHOWN).map((option) => (
          <label key={option} className="flex h-7 cursor-pointer items-center gap-2 rounded px-2 hover:bg-hover">
            <input type="checkbox" checked={values.includes(option)} onChange={() => toggle(option)} />
            <MiddleText text={option} />
          </label>
        ))}
        {found.length === 0 && <p className="px-2 py-1 text-muted">None in this archive</p>}
        {found.length > MOST_SHOWN && (
          <p className="px-2 py-1 text-muted">{formatCount(found.length - MOST_SHOWN)} more: type to narrow the list</p>
        )}
      </div>
      {values.length > 0 && (
        <MenuItem className="text-accent" onClick={() => onChange([])}>
          Clear
        </MenuItem>
      )}
    </fieldset>
  );
}
