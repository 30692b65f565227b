import { refKey } from "../../model/resources";
import { type Change, everyChange } from "../changes";
import type { Builder, Draft } from "./draft";

const LANE = { kind: "Change", namespace: null, name: "who changed what" };

/** Who changed what and when, with a track for each namespace. */
export const changes: Builder = {
  async build({ snapshot }): Promise<Draft[]> {
    return (await everyChange(snapshot)).flatMap((change) => {
      const { object, time, evidence } = change;
      if (time === null) return [];
      const label = `${object.kind} ${object.name}`;
      const track = object.namespace ?? "Cluster-wide";
      return {
        object: LANE,
        node: null,
        track,
        label,
        tone: "busy",
        start: time,
        end: time,
        summary: summaryOf(change),
        evidence,
        key: refKey(object),
      };
    });
  },
};

function summaryOf({ object, what, who, differences }: Change): string {
  const lines = differences.flatMap(({ field, before, after }) => [
    before === null ? [] : `− ${field}: ${before}`,
    after === null ? [] : `+ ${field}: ${after}`,
  ]);
  const heading = `${what.charAt(0).toUpperCase()}${what.slice(1)}${object.namespace ? ` in ${object.namespace}` : ""}${who ? `, by ${who}` : ""}`;
  return [heading, ...lines.flat()].join("\n");
}
