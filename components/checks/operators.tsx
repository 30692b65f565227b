"use client";

import type { ReactNode } from "react";
import type { OperatorPart } from "@/lib/model/api/checks";
import { countOf } from "@/lib/model/format";
import { Loaded, MiddleText, Panel, PlainTable, SeverityBadge, useApi } from "../ui";
import { ObjectName } from "./parts";

function Part({ part }: { part: OperatorPart | null }): ReactNode {
  if (!part) return <span className="text-muted">none</span>;
  return (
    <div className="overflow-hidden">
      {part.collected ? <ObjectName object={part} /> : <MiddleText text={part.name} className="leading-6" />}
      <div>
        <SeverityBadge severity={part.health}>{part.state.split(", ")[0]}</SeverityBadge>
      </div>
      {part.health !== "ok" && (
        <p title={part.message} className="line-clamp-4 text-xs text-muted">
          {part.message}
        </p>
      )}
    </div>
  );
}

export function OperatorsArea({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useApi("/archives/{id}/operators", { id })}>
      {({ operators }) =>
        operators.length > 0 && (
          <Panel
            flush
            title="Installed operators"
            aside={countOf(operators.length, "operator")}
            className="[&_td]:align-top"
          >
            <PlainTable
              label="Installed operators"
              rows={operators}
              columns={[
                {
                  header: "Operator",
                  cell: ({ name, version, namespace, channel, approval, copies }) => (
                    <>
                      <p className="leading-6">
                        <b className="font-medium">{name}</b> {version}
                      </p>
                      <p className="text-xs text-muted">
                        {[
                          namespace,
                          channel && `channel ${channel}`,
                          approval === "Manual" && "manual approval",
                          copies > 0 && `copied to ${countOf(copies, "namespace")}`,
                        ]
                          .filter(Boolean)
                          .join(", ")}
                      </p>
                    </>
                  ),
                },
                { header: "Catalog", cell: ({ catalog }) => <Part part={catalog} /> },
                { header: "Subscription", cell: ({ subscription }) => <Part part={subscription} /> },
                { header: "InstallPlan", cell: ({ installPlan }) => <Part part={installPlan} /> },
                { header: "CSV", cell: ({ csv }) => <Part part={csv} /> },
              ]}
            />
          </Panel>
        )
      }
    </Loaded>
  );
}
