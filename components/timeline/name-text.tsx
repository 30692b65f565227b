import type { ReactNode } from "react";
import { MiddleText } from "@/components/ui";

/** Names differ at their end, unless they end in a domain that every node shares. */
export function NameText({ name, className }: { name: string; className?: string }): ReactNode {
  return <MiddleText text={name} tail={/\.[a-z]+$/.test(name) ? 0 : 10} className={className} />;
}
