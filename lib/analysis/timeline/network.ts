import { logEvidence } from "../../model/evidence";
import { formatDuration } from "../../model/time";
import { objectOfSource } from "../../model/timeline";
import { networkStartups } from "../facts";
import { type Builder, type Draft, nodeRef } from "./draft";

/** Each start of a node's network plugin, from its first line to ready. */
export const network: Builder = {
  async build({ snapshot }): Promise<Draft[]> {
    const startups = await networkStartups(snapshot);
    return startups.map(({ plugin, node, source, start, ready, startLine, readyLine, slow }, position): Draft => {
      const name = plugin.toUpperCase();
      const retry = ready === null ? startups.slice(position + 1).find((later) => later.source === source) : undefined;
      const end = ready ?? retry?.start ?? Math.max(start, source.last ?? start);
      const outcome =
        ready === null ? "and its log never says ready" : `and was ready in ${formatDuration(ready - start)}`;
      return {
        object: node === null ? objectOfSource(source) : nodeRef(node),
        node,
        track: "Network plugin",
        basis: "logs",
        label: `${name} starting`,
        tone: (ready === null && !source.excerpt) || slow ? "warning" : "busy",
        start,
        end: ready === null && source.excerpt ? start : end,
        summary: `The ${name} network plugin started${node ? ` on ${node}` : ""} ${outcome}`,
        evidence: readyLine ? [logEvidence(startLine), logEvidence(readyLine)] : [logEvidence(startLine)],
      };
    });
  },
};
