"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Button, type ButtonLook } from "./button";

/** False when the browser refuses. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP beyond loopback has no clipboard API.
    const write = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", write);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", write);
    return copied;
  }
}

export interface CopyButtonProps extends ButtonLook {
  text: string;
  /** The accessible name when there are no children. */
  label?: string;
  children?: ReactNode;
}

export function CopyButton({ text, label = "Copy", children, ...look }: CopyButtonProps): ReactNode {
  const [outcome, setOutcome] = useState<"Copied" | "Could not copy" | null>(null);
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);
  return (
    <span className="relative inline-flex shrink-0">
      <Button
        {...(children ? {} : { variant: "ghost", size: "small", "aria-label": label })}
        {...look}
        icon={outcome === null ? "copy" : outcome === "Copied" ? "check" : "warning"}
        onClick={async () => setOutcome((await copyText(text)) ? "Copied" : "Could not copy")}
      >
        {children}
      </Button>
      <span aria-live="polite" className="sr-only">
        {outcome}
      </span>
    </span>
  );
}
