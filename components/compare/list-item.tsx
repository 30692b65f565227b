"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { cx } from "../ui";

/** One choice in a tab's side list. */
export function ListItem({
  current,
  onPick,
  children,
}: {
  current: boolean;
  onPick(): void;
  children: ReactNode;
}): ReactNode {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) item.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <li ref={item}>
      <button
        type="button"
        aria-current={current}
        onClick={onPick}
        className={cx(
          "block w-full border-b px-3 py-1 text-left -outline-offset-2",
          current ? "bg-accent-soft" : "hover:bg-hover",
        )}
      >
        {children}
      </button>
    </li>
  );
}
