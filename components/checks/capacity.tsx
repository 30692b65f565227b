"use client";

import type { ReactNode } from "react";
import type { Capacity } from "@/lib/model/api/checks";
import { countOf } from "@/lib/model/format";
import { Loaded, Notice, Panel, type PlainColumn, PlainTable, useApi } from "../ui";
import { formatShare, ObjectName, Share } from "./parts";

type NodeRow = Capacity["nodes"][number];

/** In the units of `oc describe node`. */
const UNITS = { cpu: { size: 1, name: "cores" }, memory: { size: 2 ** 30, name: "GiB" } };

function claimColumn(header: string, what: "cpu" | "memory", side: "requests" | "limits"): PlainColumn<NodeRow> {
  const { size, name } = UNITS[what];
  const amount = (value: number): number => Number((value / size).toFixed(2));
  return {
    header,
    cell({ [what]: { allocatable, [side]: claimed } }) {
      return (
        <Share share={allocatable ? claimed / allocatable : null} warnAt={side === "requests" ? 0.9 : undefined}>
          {formatShare(claimed, allocatable)}{" "}
          <span className="text-xs text-muted">
            {amount(claimed)}
            {allocatable !== null && ` of ${amount(allocatable)}`} {name}
          </span>
        </Share>
      );
    },
  };
}

function fullness({ cpu, memory }: NodeRow): number {
  return Math.max(...[cpu, memory].map(({ requests, allocatable }) => (allocatable ? requests / allocatable : 0)));
}

export function CapacityArea({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useApi("/archives/{id}/capacity", { id })}>
      {({ nodes, lowerBound, namespaces }) =>
        nodes.length > 0 && (
          <Panel flush title="Nodes, the fullest first" aside={countOf(nodes.length, "node")}>
            {lowerBound && (
              <Notice tone="neutral" className="border-b">
                Every figure is a lower bound: it counts the running pods of the {countOf(namespaces, "namespace")} in
                this archive. A must-gather holds no user namespaces.
              </Notice>
            )}
            <PlainTable
              label="Capacity"
              rows={nodes.toSorted((a, b) => fullness(b) - fullness(a))}
              limit={30}
              columns={[
                {
                  header: "Node",
                  width: "24%",
                  cell: ({ name, roles }) => (
                    <>
                      <ObjectName object={{ kind: "Node", namespace: null, name }} />
                      <p className="-mt-1 truncate text-xs text-muted">{roles.join(", ")}</p>
                    </>
                  ),
                },
                claimColumn("CPU requests", "cpu", "requests"),
                claimColumn("Memory requests", "memory", "requests"),
                claimColumn("CPU limits", "cpu", "limits"),
                claimColumn("Memory limits", "memory", "limits"),
                {
                  header: "Pods",
                  width: 100,
                  align: "right",
                  cell: ({ pods: { count, allocatable } }) => (allocatable ? `${count} of ${allocatable}` : count),
                },
              ]}
            />
          </Panel>
        )
      }
    </Loaded>
  );
}
