"use client";

import { type ComponentProps, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { Button, type ButtonProps } from "./button";
import { cx } from "./cx";

export interface PopoverProps extends Omit<ButtonProps, "children"> {
  /** What the button shows. */
  label?: ReactNode;
  children(close: () => void): ReactNode;
}

const MARGIN = 8;

function place(panel: HTMLElement, anchor: DOMRect): void {
  const left = Math.min(anchor.left, innerWidth - panel.offsetWidth - MARGIN);
  const fitsBelow = anchor.bottom + panel.offsetHeight + MARGIN < innerHeight;
  panel.style.left = `${Math.max(MARGIN, left)}px`;
  panel.style.top = `${Math.max(MARGIN, fitsBelow ? anchor.bottom + 4 : anchor.top - panel.offsetHeight - 4)}px`;
}

/** A button with a panel that floats beside it. The browser closes it on Escape or a click elsewhere. */
export function Popover({ label, children, ...button }: PopoverProps): ReactNode {
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (open && panel.current && trigger.current) place(panel.current, trigger.current.getBoundingClientRect());
  });
  useEffect(() => {
    if (open) panel.current?.querySelector<HTMLElement>("input, button, a")?.focus();
  }, [open]);
  return (
    <>
      <Button ref={trigger} popoverTarget={id} aria-expanded={open} {...button}>
        {label}
      </Button>
      <div
        ref={panel}
        id={id}
        popover="auto"
        onToggle={(event) => setOpen(event.newState === "open")}
        className="fixed inset-auto m-0 rounded-lg border border-line-strong bg-panel p-1 text-left text-sm font-normal text-ink shadow-xl empty:invisible"
      >
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

export const MENU_ITEM_CLASS =
  "flex h-7 w-full min-w-40 items-center gap-2 rounded px-2 text-left whitespace-nowrap hover:bg-hover";

export function MenuItem({ className, ...button }: ComponentProps<"button">): ReactNode {
  return <button type="button" className={cx(MENU_ITEM_CLASS, className)} {...button} />;
}
