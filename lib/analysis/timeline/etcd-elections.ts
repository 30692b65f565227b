import { logEvidence } from "../../model/evidence";
import { formatDuration } from "../../model/time";
import { objectOfSource } from "../../model/timeline";
import { etcdElections as electionsOf, nodeRef } from "../facts";
import type { Builder, Draft } from "./draft";

/** Each etcd leader election as each member saw it. */
export const etcdElections: Builder = {
  build: async ({ snapshot }) =>
    (await electionsOf(snapshot)).map(({ first, last, elected, leader, term, long }): Draft => {
      const { source } = first;
      const wait = last.time > first.time ? ` after ${formatDuration(last.time - first.time)} without one` : "";
      return {
        object: source.node === null ? objectOfSource(source) : nodeRef(source.node),
        node: source.node,
        track: "etcd elections",
        basis: "logs",
        label: elected ? "etcd election" : "No etcd leader",
        tone: long ? "warning" : "busy",
        start: first.time,
        end: last.time,
        summary: elected
          ? `etcd elected leader ${leader} at term ${term}${wait}`
          : `etcd lost leader ${leader} at term ${term}, and this log names no new one`,
        evidence: [...new Set([first, last])].map((line) => logEvidence(line, "at term")),
      };
    }),
};
