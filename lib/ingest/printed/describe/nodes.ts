import { child, descendants } from "../../../parse/capture/outline";
import { cite, type Draft } from "../draft";
import { commaList, fieldName, timestamp, truth } from "../values";
import { conditionsOf, type Describer, listOf, mapOf, read, rowsOf } from "./entries";

function taint(text: string): Draft {
  const [, key, value, effect] = /^([^=:]+)(?:=([^:]*))?(?::(\w+))?$/.exec(text) ?? [];
  return { key, value: value || undefined, effect };
}

/** "100m (1%)" */
const quantity = (cell: string | undefined): string | undefined => cell?.split(" ")[0];

export const describeNode: Describer = (node) => {
  const allocated = rowsOf(descendants(child(node, "Allocated resources")));
  const totals = (heading: string): Draft =>
    Object.fromEntries(
      allocated.flatMap((row) =>
        row.cells.Resource ? [[row.cells.Resource, cite(row, quantity(row.cells[heading]))]] : [],
      ),
    );
  return {
    spec: {
      taints: listOf(child(node, "Taints"), taint),
      unschedulable: read(node, "Unschedulable", (text) => truth(text) || undefined),
      podCIDR: read(node, "PodCIDR"),
      podCIDRs: read(node, "PodCIDRs", commaList),
      providerID: read(node, "ProviderID"),
    },
    status: {
      conditions: conditionsOf(node),
      addresses: child(node, "Addresses")?.children.map((entry) =>
        cite(entry, { type: entry.key, address: entry.value }),
      ),
      capacity: mapOf(child(node, "Capacity")),
      allocatable: mapOf(child(node, "Allocatable")),
      nodeInfo: mapOf(child(node, "System Info"), (key) => fieldName(key.replace("-", " "))),
    },
    printed: {
      leaseRenewTime: read(child(node, "Lease"), "RenewTime", timestamp),
      allocated: { requests: totals("Requests"), limits: totals("Limits") },
      pods: rowsOf(descendants(child(node, "Non-terminated Pods"))).map(({ cells, ...row }) =>
        cite(row, {
          namespace: cells.Namespace,
          name: cells.Name,
          requests: { cpu: quantity(cells["CPU Requests"]), memory: quantity(cells["Memory Requests"]) },
          limits: { cpu: quantity(cells["CPU Limits"]), memory: quantity(cells["Memory Limits"]) },
        }),
      ),
    },
  };
};

/** From "Pending" or "Approved,Issued". The certificate itself is never printed. */
export function signingStatus(text = ""): Draft {
  const words = commaList(text);
  return {
    conditions: words
      .filter((word) => /^(?:Approved|Denied|Failed)$/.test(word))
      .map((type) => ({ type, status: "True" })),
    certificate: words.includes("Issued") ? "" : undefined,
  };
}

export const describeSigningRequest: Describer = (request) => ({
  spec: { username: read(request, "Requesting User"), signerName: read(request, "Signer") },
  status: read(request, "Status", signingStatus),
  printed: { commonName: read(child(request, "Subject"), "Common Name") },
});
