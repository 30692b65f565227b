"use client";

import type { ReactNode } from "react";
import { countOf, formatBytes, formatCount } from "@/lib/model/format";
import type { UnreadFiles } from "@/lib/model/manifest";
import { FileLink, Panel } from "../ui";

export function UnreadPanel({ groups }: { groups: readonly UnreadFiles[] }): ReactNode {
  if (groups.length === 0) return null;
  const total = groups.reduce((sum, { files }) => sum + files, 0);
  return (
    <Panel title="Not analysed" aside={countOf(total, "file")}>
      {groups.map(({ kind, reason, files, bytes, examples }) => (
        <details key={kind} className="py-0.5">
          <summary className="cursor-pointer">
            {countOf(files, "file")}, {formatBytes(bytes)}. <span className="text-muted">{reason}</span>
          </summary>
          <ul className="py-1 pl-4">
            {examples.map((path) => (
              <li key={path}>
                <FileLink path={path} />
              </li>
            ))}
            {files > examples.length && <li className="text-muted">and {formatCount(files - examples.length)} more</li>}
          </ul>
        </details>
      ))}
    </Panel>
  );
}
