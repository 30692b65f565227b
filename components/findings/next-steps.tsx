import type { ReactNode } from "react";
import { CopyButton, Panel } from "@/components/ui";
import type { DetailedFinding } from "@/lib/model/findings";

/** A step may name a command between backticks. */
function Prose({ text }: { text: string }): ReactNode {
  return [...text.matchAll(/`([^`]+)`|[^`]+|`/g)].map(({ 0: whole, 1: code, index }) =>
    code ? (
      <code key={index} className="rounded bg-sunken px-1 font-mono text-xs">
        {code}
      </code>
    ) : (
      whole
    ),
  );
}

export function NextSteps({ finding: { nextSteps, commands } }: { finding: DetailedFinding }): ReactNode {
  if (nextSteps.length === 0) return null;
  return (
    <Panel title="Next steps">
      <ol className="flex list-decimal flex-col gap-2 pl-5 wrap-anywhere marker:text-muted">
        {nextSteps.map((step) => {
          const own = commands.find(({ command }) => step.endsWith(command));
          return (
            <li key={step}>
              <Prose text={own?.purpose ?? step} />
              {own && (
                <div className="mt-1 flex items-start gap-1 rounded-md border bg-sunken pl-2">
                  <code className="min-w-0 flex-1 py-1 font-mono text-xs whitespace-pre-wrap">{own.command}</code>
                  <CopyButton text={own.command} label={`Copy the command: ${own.purpose}`} />
                </div>
              )}
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
