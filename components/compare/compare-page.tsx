"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type ArchiveDetails, isReadable } from "@/lib/model/api";
import { type Both, mapBoth, otherSide, SIDES, type Side, sideName } from "@/lib/model/compare";
import { AppHeader } from "../shell/app-header";
import { ArchiveProgress } from "../shell/archive-progress";
import { CopyLink } from "../shell/copy-link";
import { ExportReport } from "../shell/export-report";
import { useArchive, useFreshIndex } from "../shell/use-archive";
import { ZonePicker } from "../shell/zone-picker";
import {
  type ApiError,
  apiUrl,
  Button,
  cx,
  ErrorNotice,
  Loaded,
  Loading,
  PageTitle,
  Panel,
  useApi,
  useView,
} from "../ui";
import { ANCHOR_PARAM, COMPARE_PARAMS, ITEM_PARAM, swapped, TABS, type TabProps, WHOLE_RANGE } from "./compare-view";
import { ConfigurationTab } from "./configuration-tab";
import { DifferencesTab } from "./differences-tab";
import { LogsTab } from "./logs-tab";
import { ArchiveChoices, SidePicker } from "./side-picker";
import { TimelinesTab } from "./timelines-tab";

type ArchiveQuery = UseQueryResult<ArchiveDetails, ApiError>;

export function ComparePage(): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  const queries: Both<ArchiveQuery> = { a: useArchive(view.a), b: useArchive(view.b) };
  const archives = mapBoth(queries, ({ data, error }) => (error?.status === 404 ? undefined : data));
  const { a, b } = archives;
  useFreshIndex(view.a ?? "", a?.revision ?? null);
  useFreshIndex(view.b ?? "", b?.revision ?? null);
  const ids = isReadable(a) && isReadable(b) ? { a: a.id, b: b.id } : null;

  const pick = (side: Side, id: string): void =>
    setView({ [side]: id, [ANCHOR_PARAM[side]]: null, [ITEM_PARAM[side]]: null, row: null, ...WHOLE_RANGE });
  const picker = (side: Side): ReactNode => (
    <SidePicker
      side={side}
      archive={archives[side]}
      other={archives[otherSide(side)]}
      onPick={(id) => pick(side, id)}
    />
  );
  const actions = ids && (
    <>
      <ZonePicker />
      <CopyLink />
      <ExportReport href={apiUrl("/compare/report", ids)} />
    </>
  );
  return (
    <div className="flex h-dvh flex-col">
      <PageTitle parts={[a && b ? `${a.name} against ${b.name}` : "Compare"]} />
      <AppHeader actions={actions}>
        <h1 className="mr-2 font-semibold">Compare</h1>
        {ids && <Tabs />}
      </AppHeader>
      <main className="relative flex min-h-0 min-w-0 flex-1 flex-col">
        <div className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-1 md:grid-cols-[1fr_auto_1fr] border-b bg-panel px-3 py-1.5">
          {picker("a")}
          <Button icon="swap" aria-label="Swap sides" onClick={() => setView(swapped(view))} />
          {picker("b")}
        </div>
        {ids ? (
          <Compared ids={ids} />
        ) : (
          <div className="grid min-h-0 items-start md:grid-cols-2 gap-12 overflow-y-auto p-4">
            {SIDES.map((side) =>
              isReadable(archives[side]) ? (
                <div key={side} />
              ) : (
                <Panel key={side} title={`Side ${sideName(side)}`}>
                  {view[side] !== null && <Obstacle query={queries[side]} />}
                  <ArchiveChoices other={archives[otherSide(side)]} onPick={(id) => pick(side, id)} />
                </Panel>
              ),
            )}
          </div>
        )}
      </main>
    </div>
  );
}

function Tabs(): ReactNode {
  const [view, setView] = useView(COMPARE_PARAMS);
  return (
    <nav aria-label="Views" className="flex">
      {TABS.map((tab) => (
        <button
          key={tab}
          type="button"
          aria-current={tab === view.view ? "page" : undefined}
          // Each tab's text filter is about other things.
          onClick={() => setView({ view: tab, q: "" })}
          className={cx(
            "h-11 border-y-2 border-transparent px-3 -outline-offset-4",
            tab === view.view ? "border-b-accent text-ink" : "text-muted hover:text-ink",
          )}
        >
          {tab.charAt(0).toUpperCase() + tab.slice(1)}
        </button>
      ))}
    </nav>
  );
}

/** Why a chosen archive cannot be compared yet. */
function Obstacle({ query: { data, error } }: { query: ArchiveQuery }): ReactNode {
  if (!data && !error) return <Loading />;
  if (data?.state === "indexing" && !error) {
    return (
      <div role="status" className="mb-3 flex flex-col gap-2">
        <p>{data.name} is still being indexed. The comparison opens by itself when it is ready.</p>
        <ArchiveProgress progress={data.progress} />
      </div>
    );
  }
  const gone = "No such archive: it was deleted, has expired, or is restricted to other people. Choose another.";
  const failed = `${data?.name} could not be indexed, so it cannot be compared. ${data?.error ?? ""}`;
  return (
    <div className="mb-2">
      <ErrorNotice error={error ? (error.status === 404 ? gone : error) : failed} />
    </div>
  );
}

function Compared({ ids }: TabProps): ReactNode {
  const [{ view }] = useView(COMPARE_PARAMS);
  const query = useApi("/compare", ids);
  // Keyed, so that no tab shows one pair's last answer under another pair's names.
  const key = `${ids.a} ${ids.b}`;
  if (view === "logs") return <LogsTab key={key} ids={ids} />;
  if (view === "configuration") return <ConfigurationTab key={key} ids={ids} />;
  const Tab = view === "timelines" ? TimelinesTab : DifferencesTab;
  return <Loaded query={query}>{(comparison) => <Tab key={key} ids={ids} comparison={comparison} />}</Loaded>;
}
