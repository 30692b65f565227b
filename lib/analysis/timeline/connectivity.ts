import { listAt, textAt } from "../../model/json";
import { refOf } from "../../model/resources";
import { parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { type Builder, type Draft, nodeRef, sentence } from "./draft";

/** The outages that the cluster's connectivity checks recorded, on the node that probed. */
export const connectivity: Builder = {
  *build(context): Generator<Draft> {
    for (const check of context.copiesOf("controlplane.operator.openshift.io", "PodNetworkConnectivityCheck")) {
      // A check is named "<source>-<node>-to-<target>".
      const [from = "", target] = check.name.split("-to-", 2);
      const node =
        context.pod(check.namespace, textAt(check.body, "spec", "sourcePod") ?? "")?.node ??
        context.snapshot.resolveNode(from.replace(/^network-check-source-/, ""));
      const endpoint = textAt(check.body, "spec", "targetEndpoint");
      for (const [position, outage] of listAt(check.body, "status", "outages").entries()) {
        const start = parseTime(textAt(outage, "start"));
        if (start === null) continue;
        const end = parseTime(textAt(outage, "end")) ?? (check.historic ? start : null);
        const message = textAt(outage, "startLogs", 0, "message") ?? textAt(outage, "message") ?? "";
        yield {
          object: node === null ? refOf(check) : nodeRef(node),
          node,
          track: "Connectivity",
          basis: "events",
          label: "Outage",
          tone: "warning",
          start,
          end,
          summary: sentence(`Could not reach ${target ?? check.name}`, endpoint, message),
          evidence: [evidenceAt(check.origin, ["status", "outages", position, "start"])],
          key: check.name,
        };
      }
    }
  },
};
