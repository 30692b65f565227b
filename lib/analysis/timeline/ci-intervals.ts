import type { Tone } from "../../model/timeline";
import type { CiInterval } from "../../parse/ci-interval";
import { type Builder, type Draft, nodeRef, sentence } from "./draft";

const TONES: Record<string, Tone> = { Error: "critical", Warning: "warning" };

/** What a CI job's monitor recorded. A job writes one interval to several files, and `key` keeps it once. */
export const ciIntervals: Builder = {
  *build({ snapshot }): Generator<Draft> {
    for (const { kind, value, origin } of snapshot.dataFiles) {
      if (kind !== "ci-intervals") continue;
      for (const interval of value as (CiInterval & { line: number; text: string })[]) {
        const { level, source, object, detail, reason, message, from, to, line, text } = interval;
        const node = interval.node === null ? null : (snapshot.resolveNode(interval.node) ?? interval.node);
        yield {
          object: object.kind === "Node" && node !== null ? nodeRef(node) : object,
          node,
          track: `CI: ${source}`,
          label: reason ?? source,
          tone: Object.hasOwn(TONES, level) ? (TONES[level] as Tone) : "neutral",
          start: from,
          end: to,
          summary: sentence(detail === null ? object.name : `${object.name}, ${detail}`, reason, message),
          evidence: [{ path: origin.path, line, text }],
          key: `${detail ?? ""} ${reason ?? ""} ${message}`,
        };
      }
    }
  },
};
