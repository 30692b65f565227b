"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Verdict } from "@/lib/model/api";
import { Button, ErrorNotice, useArchiveId } from "../ui";
import { useVerdicts } from "./use-notes";

const CHOICES = [
  { verdict: "confirmed", action: "Confirm", done: "Confirmed", icon: "check" },
  { verdict: "dismissed", action: "Dismiss", done: "Dismissed", icon: "close" },
] as const;

/** Marks a finding confirmed or dismissed. Pressing the same button again withdraws the mark. */
export function VerdictControl({ findingId, size }: { findingId: string; size?: "small" }): ReactNode {
  const { verdicts, set } = useVerdicts(useArchiveId());
  const change = useMutation({ mutationFn: (verdict: Verdict["verdict"] | null) => set(findingId, verdict) });
  const current = verdicts.get(findingId);
  return (
    <fieldset aria-label="Your verdict" className="flex items-center gap-1.5">
      {CHOICES.map(({ verdict, action, done, icon }) => {
        const chosen = current?.verdict === verdict;
        return (
          <Button
            key={verdict}
            icon={icon}
            size={size}
            aria-pressed={chosen}
            title={chosen ? `${done} by ${current.author}. Press again to withdraw.` : undefined}
            onClick={({ detail: clicks }) => {
              // The second click of a double click would withdraw what the first gave.
              if (clicks < 2 && !change.isPending) change.mutate(chosen ? null : verdict);
            }}
          >
            {chosen ? done : action}
          </Button>
        );
      })}
      <ErrorNotice error={change.error} />
    </fieldset>
  );
}
