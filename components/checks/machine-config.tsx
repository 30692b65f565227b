"use client";

import type { ReactNode } from "react";
import type { MachineConfigs } from "@/lib/model/api/checks";
import { groupBy } from "@/lib/model/collections";
import { countOf } from "@/lib/model/format";
import { param } from "@/lib/model/view";
import { DiffLines } from "../compare/resource-diff";
import {
  AppLink,
  Badge,
  CopyButton,
  cx,
  Loaded,
  MiddleText,
  Panel,
  PlainTable,
  SearchField,
  useApi,
  useLinks,
  useView,
} from "../ui";
import { ObjectName, Remark } from "./parts";

const PARAMS = { config: param.text(), against: param.text(), entry: param.text(), find: param.text() };
const NAMED_NODES = 3;

export function MachineConfigArea({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useApi("/archives/{id}/machine-configs", { id })}>
      {(all) => (
        <>
          {all.nodes.length > 0 && <Nodes {...all} />}
          {all.configs.length > 0 && <Contents id={id} {...all} />}
        </>
      )}
    </Loaded>
  );
}

/** Nodes that are alike share a row. */
function Nodes({ nodes, configs }: MachineConfigs): ReactNode {
  const links = useLinks();
  const held = (name: string | null): boolean => configs.some((config) => config.name === name);
  const rows = [
    ...groupBy(nodes, ({ current, desired, state, reason }) => [current, desired, state, reason].join("\n")).values(),
  ]
    .map((alike) => ({ ...(alike[0] as (typeof nodes)[number]), names: alike.map(({ name }) => name) }))
    .sort((a, b) => Number(a.current === a.desired) - Number(b.current === b.desired));
  const link = (config: string | null): ReactNode =>
    config &&
    (held(config) ? (
      <AppLink href={links.fresh("checks/machine-config", { config })} className="link leading-6">
        {config}
      </AppLink>
    ) : (
      `${config} (not in the archive)`
    ));
  const nodeLinks = (names: string[]): ReactNode =>
    names.map((name) => <ObjectName key={name} object={{ kind: "Node", namespace: null, name }} />);
  return (
    <Panel flush title="Nodes" aside={countOf(nodes.length, "node")}>
      <PlainTable
        label="Nodes' configs"
        rows={rows}
        limit={10}
        columns={[
          {
            header: "Nodes",
            width: "26%",
            cell: ({ names }) =>
              names.length > NAMED_NODES ? (
                <details>
                  <summary className="leading-6 text-accent">{countOf(names.length, "node")}</summary>
                  {nodeLinks(names)}
                </details>
              ) : (
                nodeLinks(names)
              ),
          },
          { header: "Current", cell: ({ current }) => link(current) },
          {
            header: "Desired",
            cell: ({ current, desired }) =>
              current === desired ? <span className="text-muted">the same</span> : link(desired),
          },
          {
            header: "State",
            width: "18%",
            cell: ({ current, desired, state, reason }) => (
              <>
                {state}{" "}
                {current !== desired && held(current) && held(desired) && (
                  <AppLink
                    href={links.fresh("checks/machine-config", { config: desired, against: current })}
                    className="link leading-6"
                  >
                    What changes
                  </AppLink>
                )}
                {reason && (
                  <p title={reason} className="line-clamp-3 text-xs text-muted">
                    {reason}
                  </p>
                )}
              </>
            ),
          },
        ]}
      />
    </Panel>
  );
}

function Contents({ id, nodes, configs }: MachineConfigs & { id: string }): ReactNode {
  const [view, setView] = useView(PARAMS);
  const { against, entry, find } = view;
  const name = view.config || (configs.find((config) => config.name === nodes[0]?.current) ?? configs[0])?.name || "";
  const query = useApi("/archives/{id}/machine-config", { id, name, against, entry }, { keepPrevious: true });
  const options = configs.map((config) => (
    <option key={config.name} value={config.name}>
      {config.name}
      {config.rendered && config.created ? ` (${config.created.slice(0, 10)})` : ""}
    </option>
  ));
  return (
    <Panel flush title="Files, units and settings" className="overflow-hidden">
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <select
          aria-label="Machine config"
          className="field max-w-full"
          value={name}
          onChange={({ target }) => setView({ config: target.value })}
        >
          {options}
        </select>
        <select
          aria-label="Compared with"
          className="field max-w-full"
          value={against}
          onChange={({ target }) => setView({ config: name, against: target.value, entry: "" })}
        >
          <option value="">Compare with…</option>
          {options}
        </select>
        <SearchField label="Find a path" value={find} onChange={(text) => setView({ find: text }, "gesture")} />
      </div>
      <Loaded query={query}>
        {({ entries, shown, rows }) => {
          const differing = entries.filter(({ change }) => change !== "same").length;
          const text = rows.map(({ b }) => b?.text).join("\n");
          if (entries.length === 0)
            return <Remark>This config sets nothing, or the collector left its contents out.</Remark>;
          return (
            <div className="grid h-[34rem] grid-cols-[minmax(0,1fr)_minmax(0,2fr)]">
              <ul aria-label="Entries" className="overflow-y-auto border-r p-1.5">
                {against && (
                  <li className="px-1.5 pb-1 text-xs text-muted">
                    {differing} of {entries.length} differ. A difference between masked secrets does not show.
                  </li>
                )}
                {entries
                  .filter((one) => one.name.toLowerCase().includes(find.toLowerCase()))
                  .map((one) => (
                    <li key={one.name}>
                      <button
                        type="button"
                        aria-current={one.name === shown}
                        onClick={() => setView({ config: name, entry: one.name })}
                        className={cx(
                          "flex h-6 w-full items-center justify-between gap-2 rounded px-1.5 text-left",
                          one.name === shown ? "bg-accent-soft text-accent" : "hover:bg-hover",
                        )}
                      >
                        <MiddleText text={one.name} tail={Math.min(30, one.name.length - one.name.lastIndexOf("/"))} />
                        {one.change !== "same" && <Badge tone="warning">{one.change}</Badge>}
                      </button>
                    </li>
                  ))}
              </ul>
              <section aria-label="Content" className="flex min-h-0 flex-col">
                <div className="flex min-h-8 items-center gap-2 border-b bg-sunken px-3">
                  <b className="font-medium wrap-anywhere">{shown}</b>
                  <span className="flex-1 text-muted">{entries.find((one) => one.name === shown)?.note}</span>
                  {!against && <CopyButton text={text} label="Copy the content" />}
                </div>
                {against ? (
                  <>
                    <div className="grid grid-cols-2 gap-3 border-b px-3 text-xs leading-6 text-muted">
                      <MiddleText text={against} />
                      <MiddleText text={name} />
                    </div>
                    <DiffLines key={`${name} ${against} ${shown}`} rows={rows} />
                  </>
                ) : (
                  <pre
                    key={shown}
                    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
                    tabIndex={0}
                    className="min-h-0 flex-1 overflow-auto px-3 py-1 font-mono text-xs leading-5"
                  >
                    {text || "(empty)"}
                  </pre>
                )}
              </section>
            </div>
          );
        }}
      </Loaded>
    </Panel>
  );
}
