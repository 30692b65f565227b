"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { cx } from "./cx";
import { Icon } from "./icon";

export interface SearchFieldProps {
  label: string;
  value: string;
  /** Called after a pause in typing, on Enter, and on leaving the field. */
  onChange(value: string): void;
  /** Enter on a text that is already in force. `backward` is with Shift. */
  onRepeat?(backward: boolean): void;
  className?: string;
}

const TYPING_PAUSE_MS = 250;

export function SearchField({
  label,
  value,
  onChange,
  onRepeat,
  className = "min-w-40 flex-1",
}: SearchFieldProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  function commit(text: string | null): void {
    clearTimeout(timer.current);
    if (text !== null) onChange(text);
    setDraft(null);
  }

  return (
    <div className={cx("relative", className)}>
      <Icon name="search" className="pointer-events-none absolute top-[7px] left-2 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        className="field w-full pl-7"
        value={draft ?? value}
        onChange={({ target: { value: text } }) => {
          setDraft(text);
          clearTimeout(timer.current);
          timer.current = setTimeout(() => commit(text), TYPING_PAUSE_MS);
        }}
        onBlur={() => commit(draft)}
        onKeyDown={({ key, shiftKey }) => key === "Enter" && (draft === null ? onRepeat?.(shiftKey) : commit(draft))}
      />
    </div>
  );
}
