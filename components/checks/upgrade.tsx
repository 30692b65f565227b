"use client";

import type { ReactNode } from "react";
import { formatCount } from "@/lib/model/format";
import { formatDuration, SECOND } from "@/lib/model/time";
import { cx, Loaded, Panel, PlainTable, TimeText, useApi } from "../ui";
import { ObjectName, Remark } from "./parts";

export function UpgradeArea({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useApi("/archives/{id}/upgrade", { id })}>
      {({ history, channel, available, removedApis }) => (
        <>
          {history.length > 0 && (
            <Panel flush title="History" aside={channel && `Channel ${channel}`}>
              <PlainTable
                label="History"
                rows={history}
                limit={8}
                columns={[
                  {
                    header: "Version",
                    width: "34%",
                    cell: ({ kind, version }) =>
                      `${kind === "install" ? "Install of" : "Upgrade to"} ${version ?? "an unknown version"}`,
                  },
                  { header: "State", cell: ({ state }) => state.replace("-", " ") },
                  { header: "Started", cell: ({ start }) => <TimeText time={start} /> },
                  { header: "Ended", cell: ({ end }) => end && <TimeText time={end} /> },
                  {
                    header: "Took",
                    align: "right",
                    cell: ({ seconds, end }) =>
                      seconds !== null && `${formatDuration(Math.round(seconds) * SECOND)}${end ? "" : " so far"}`,
                  },
                ]}
              />
              {available.length > 0 && <Remark>Offered next: {available.join(", ")}.</Remark>}
            </Panel>
          )}
          {removedApis.length > 0 && (
            <Panel flush title="APIs due for removal" aside="Requests in the last 24 hours">
              <PlainTable
                label="APIs due for removal"
                rows={removedApis}
                limit={12}
                columns={[
                  {
                    header: "API",
                    width: "34%",
                    cell: ({ name }) => <ObjectName object={{ kind: "APIRequestCount", namespace: null, name }} />,
                  },
                  { header: "Gone in", width: 80, cell: ({ removedIn }) => removedIn },
                  { header: "Requests", width: 90, align: "right", cell: ({ requests }) => formatCount(requests) },
                  {
                    header: "Callers",
                    cell: ({ callers }) =>
                      callers.map(({ user, userAgent, verbs, requests, harmless }) => (
                        <p key={`${user} ${userAgent}`} className={cx("text-xs leading-5", harmless && "text-muted")}>
                          <b className={harmless ? "font-normal" : "font-medium"}>{user}</b> with{" "}
                          {userAgent.split(" ")[0]}: {verbs.join(", ")}, {formatCount(requests)}
                          {harmless && " (calls every API)"}
                        </p>
                      )),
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
