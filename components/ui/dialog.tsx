"use client";

import { type ReactNode, useEffect, useId, useRef } from "react";
import { createPortal } from "react-dom";
import { Button } from "./button";
import { cx } from "./cx";

export interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. Its first field, if any, gets the focus. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    if (!dialog.current?.open) dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, textarea, select")?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      // React sends events up through a portal, to the row or canvas that opened the dialog.
      onKeyDown={(event) => event.stopPropagation()}
      onClick={(event) => event.stopPropagation()}
      className={cx(
        "mx-auto mt-[12vh] max-h-[80vh] max-w-[calc(100vw-2rem)] rounded-xl border border-line-strong bg-panel text-ink shadow-2xl backdrop:bg-[#0b0e1480]",
        wide ? "w-3xl" : "w-lg",
      )}
    >
      <div className="flex items-center justify-between gap-3 py-3 pr-3 pl-4">
        <h2 id={titleId} className="min-w-0 text-base font-semibold wrap-anywhere">
          {title}
        </h2>
        <Button variant="ghost" icon="close" aria-label="Close" onClick={onClose} />
      </div>
      <div className="flex flex-col gap-3 px-4 pb-4">{children}</div>
    </dialog>,
    document.body,
  );
}
