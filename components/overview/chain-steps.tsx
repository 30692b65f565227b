"use client";

import type { ReactNode } from "react";
import type { ChainStep } from "@/lib/model/overview";
import { isResource } from "@/lib/model/resources";
import { AppLink, cx, EvidenceLine, Icon, MiddleText, TimeText, useLinks } from "../ui";

function Subject({ step: { object, node } }: { step: ChainStep }): ReactNode {
  const links = useLinks();
  const subject = object ?? (node === null ? null : { kind: "Node", namespace: null, name: node });
  if (!subject) return <span />;
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <span className="shrink-0 text-xs text-muted">{subject.kind}</span>{" "}
      {isResource(subject) ? (
        <AppLink href={links.resource(subject)} className="flex h-6 min-w-0 items-center text-accent hover:underline">
          <MiddleText text={subject.name} />
        </AppLink>
      ) : (
        <MiddleText text={subject.name} />
      )}
    </span>
  );
}

/** The way from cause to symptom. Each step opens its source line, and the first one quotes it. */
export function ChainSteps({ steps }: { steps: readonly ChainStep[] }): ReactNode {
  const links = useLinks();
  return (
    <ol
      aria-label="From cause to symptom"
      className="grid grid-cols-[14px_minmax(0,1fr)] gap-x-3 sm:grid-cols-[14px_fit-content(45%)_minmax(0,1fr)_auto]"
    >
      {steps.map((step, position) => {
        const { label, evidence, start } = step;
        const root = position === 0;
        return (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: the steps never change their order
            key={position}
            className="col-span-full grid grid-cols-subgrid items-center max-sm:*:not-first:col-start-2"
          >
            <Icon name={root ? "pin" : "arrow"} className={cx("text-muted", !root && "rotate-90")} />
            <span className={cx("flex min-h-6 items-center", root ? "font-semibold" : "font-medium")}>
              {evidence ? (
                <AppLink
                  href={links.evidence(evidence)}
                  title={evidence.text}
                  className="leading-6 underline decoration-line-strong underline-offset-2 hover:text-accent"
                >
                  {label}
                </AppLink>
              ) : (
                label
              )}
            </span>
            <Subject step={step} />
            <span className="text-xs text-muted">{start && <TimeText time={start} />}</span>
            {root && evidence && (
              <div className="col-start-2 sm:col-end-5 min-w-0 pb-1">
                <EvidenceLine evidence={evidence} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
