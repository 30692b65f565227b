import { formatDuration } from "../../model/time";
import { nodeRef, type Reboot, reboots as rebootsOf } from "../facts";
import type { Builder, Draft } from "./draft";

const WORDING: Record<Reboot["kind"], readonly [label: string, clause: string]> = {
  planned: ["Rebooted", "rebooted for a machine config update"],
  unplanned: ["Rebooted", "rebooted unannounced"],
  unknown: ["Rebooted", "rebooted"],
  first: ["Booted", "booted"],
  unfinished: ["Rebooting", "began to reboot for a machine config update, and has not come back"],
  announced: ["Reboot announced", "was to reboot for a machine config update; nothing records what followed"],
};

/** Each reboot of a node, from its announcement, if it had one, to the first sign of the new boot. */
export const reboots: Builder = {
  build: async ({ snapshot }) =>
    (await rebootsOf(snapshot)).map(({ node, kind, announced, back, evidence }): Draft => {
      const [label, clause] = WORDING[kind];
      const start = announced ?? back ?? 0;
      const took = back !== null && back > start ? `, and was back in ${formatDuration(back - start)}` : "";
      return {
        object: nodeRef(node),
        node,
        track: "Reboots",
        basis: "events",
        label,
        tone: kind === "unplanned" || kind === "unfinished" ? "warning" : "busy",
        start,
        end: kind === "unfinished" ? null : (back ?? start),
        summary: `${node} ${clause}${took}`,
        evidence,
      };
    }),
};
