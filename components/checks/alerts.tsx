"use client";

import type { ReactNode } from "react";
import { countOf, formatCount } from "@/lib/model/format";
import { Age, useCollectedAt } from "../resources/columns";
import { AppLink, Loaded, Panel, PlainTable, SeverityBadge, useApi, useLinks } from "../ui";
import { ObjectName } from "./parts";

export function AlertsArea({ id }: { id: string }): ReactNode {
  const links = useLinks();
  const collectedAt = useCollectedAt();
  return (
    <Loaded query={useApi("/archives/{id}/alerts", { id })}>
      {({ alerts, targets }) => (
        <>
          {alerts && alerts.length > 0 && (
            <Panel
              flush
              title="Pending and firing"
              aside={countOf(alerts.length, "alert")}
              className="[&_td]:align-top"
            >
              <PlainTable
                label="Alerts"
                rows={alerts}
                limit={30}
                columns={[
                  {
                    header: "Alert",
                    width: "24%",
                    cell: ({ name, evidence }) =>
                      evidence ? <AppLink href={links.evidence(evidence)}>{name}</AppLink> : name,
                  },
                  {
                    header: "State",
                    width: 150,
                    cell: ({ health, state }) => <SeverityBadge severity={health}>{state}</SeverityBadge>,
                  },
                  {
                    header: "For",
                    width: 100,
                    cell: ({ since }) => since && <Age since={since} collectedAt={collectedAt} />,
                  },
                  {
                    header: "Message and labels",
                    cell: ({ message, labels = {} }) => (
                      <>
                        <p>{message}</p>
                        <p className="flex flex-wrap gap-1 py-1">
                          {Object.entries(labels)
                            .filter(([name]) => name !== "alertname" && name !== "severity")
                            .map(([name, value]) => (
                              <code key={name} className="rounded bg-sunken px-1.5 font-mono text-xs">
                                {name}={value}
                              </code>
                            ))}
                        </p>
                      </>
                    ),
                  },
                  {
                    header: "Runbook",
                    width: 90,
                    cell: ({ runbook }) =>
                      runbook && (
                        <a href={runbook} title={runbook} target="_blank" rel="noopener noreferrer" className="link">
                          Runbook
                        </a>
                      ),
                  },
                ]}
              />
            </Panel>
          )}
          {targets && targets.down.length > 0 && (
            <Panel
              flush
              title="Scrape targets that are down"
              aside={`${formatCount(targets.down.length)} of ${formatCount(targets.total)}`}
            >
              <PlainTable
                label="Targets that are down"
                rows={targets.down}
                limit={20}
                columns={[
                  { header: "Job", width: "18%", cell: ({ job }) => job },
                  {
                    header: "Pod",
                    width: "24%",
                    cell: ({ pod, namespace }) => pod && <ObjectName object={{ kind: "Pod", namespace, name: pod }} />,
                  },
                  { header: "Address", width: "22%", cell: ({ url }) => url },
                  {
                    header: "Error",
                    cell: ({ error, evidence }) => (
                      <AppLink href={links.evidence(evidence)} className="text-xs hover:text-accent hover:underline">
                        {error || "Open the source line"}
                      </AppLink>
                    ),
                  },
                ]}
              />
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}
