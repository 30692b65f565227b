import type { ReactNode } from "react";
import { CopyButton } from "../ui";

export function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-sunken py-1.5 pr-1.5 pl-2.5">
      <pre className="min-w-0 flex-1 py-1 font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text}</pre>
      <CopyButton text={text} label={`Copy the ${label}`} />
    </div>
  );
}
