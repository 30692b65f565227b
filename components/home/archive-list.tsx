"use client";

import { type ReactNode, useEffect, useState } from "react";
import { type ArchiveDetails, isReadable } from "@/lib/model/api";
import { groupBy } from "@/lib/model/collections";
import { HEALTH_NAMES } from "@/lib/model/overview";
import { parseTime } from "@/lib/model/time";
import { compareHref, param } from "@/lib/model/view";
import { isBusy } from "../shell/use-archive";
import {
  Button,
  ButtonLink,
  EmptyState,
  ErrorState,
  Loading,
  MultiSelect,
  Panel,
  SearchField,
  useApi,
  usePagedApi,
  useView,
} from "../ui";
import { ArchiveRow } from "./archive-row";
import type { SendFiles } from "./use-sender";

const BUSY_POLL_MS = 1_000;
const IDLE_POLL_MS = 20_000;
/** A few screens: drawing a hundred takes longer than fetching them. */
const PAGE_ROWS = 40;
const VERDICTS = Object.entries(HEALTH_NAMES);
const PARAMS = {
  verdict: param.list(Object.keys(HEALTH_NAMES)),
  version: param.list(),
  platform: param.list(),
  cluster: param.optionalText(),
};

/** A cluster stands where its latest upload would, with its gathers from the last collected to the first. */
function byCluster(archives: readonly ArchiveDetails[]): ArchiveDetails[][] {
  const collected = ({ collectedAt }: ArchiveDetails): number => parseTime(collectedAt) ?? 0;
  const groups = groupBy(archives, ({ id, cluster }) => cluster.id ?? id);
  return [...groups.values()].map((gathers) => gathers.sort((a, b) => collected(b) - collected(a)));
}

export function ArchiveList({ send }: { send: SendFiles }): ReactNode {
  const [{ q, verdict, version, platform, cluster }, setView] = useView(PARAMS);
  const [busy, setBusy] = useState(false);
  const [ticks, setTicks] = useState<string[]>([]);
  const polling = { staleTime: 0, refetchInterval: busy ? BUSY_POLL_MS : IDLE_POLL_MS };
  const filters = { q, verdict, version, platform, cluster };
  const list = usePagedApi(
    "/archives",
    { ...filters, brief: true, limit: PAGE_ROWS },
    (page) => page.archives,
    polling,
  );
  const facets = useApi("/archive-facets", {}, polling).data;
  useEffect(() => setBusy(list.rows.some(isBusy)), [list.rows]);

  const filtered = Object.values(filters).some((value) => value?.length);
  // A tick outlasts a search, so that the two archives can be found one after the other.
  const ticked = filtered
    ? ticks
    : ticks.filter((id) => list.hasMore || list.rows.some((archive) => archive.id === id));
  const [a, b] = ticked;

  return (
    <Panel
      flush
      title="Archives"
      aside={
        a && b ? (
          <ButtonLink variant="primary" icon="compare" href={compareHref(a, b)}>
            Compare
          </ButtonLink>
        ) : (
          list.rows.length > 1 && <span>{a ? "Tick one more to compare" : "Tick two to compare"}</span>
        )
      }
    >
      <search className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <SearchField label="Find an archive" value={q} onChange={(text) => setView({ q: text }, "gesture")} />
        <MultiSelect
          label="Verdict"
          options={Object.values(HEALTH_NAMES)}
          values={VERDICTS.filter(([key]) => verdict.includes(key)).map(([, name]) => name)}
          onChange={(names) =>
            setView({ verdict: VERDICTS.filter(([, name]) => names.includes(name)).map(([key]) => key) })
          }
        />
        <MultiSelect
          label="Version"
          options={facets?.versions ?? []}
          values={version}
          onChange={(values) => setView({ version: values })}
        />
        <MultiSelect
          label="Platform"
          options={facets?.platforms ?? []}
          values={platform}
          onChange={(values) => setView({ platform: values })}
        />
        {cluster && (
          <Button icon="close" aria-pressed title="Show all clusters" onClick={() => setView({ cluster: null })}>
            One cluster
          </Button>
        )}
      </search>
      {list.rows.length > 0 && (
        <table aria-label="Archives" className="w-full table-fixed">
          <thead className="max-md:sr-only">
            <tr className="h-7 text-left text-xs text-muted *:px-2 *:font-medium">
              <th scope="col" className="w-9">
                <span className="sr-only">Compare</span>
              </th>
              <th scope="col" className="w-1/4">
                Archive
              </th>
              <th scope="col" className="w-1/5">
                Cluster
              </th>
              <th scope="col" className="w-26 lg:w-41">
                Collected
              </th>
              <th scope="col">Verdict</th>
              <th scope="col" className="w-12">
                <span className="sr-only">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {byCluster(list.rows).flatMap((gathers) =>
              gathers.map((archive, position) => (
                <ArchiveRow
                  key={archive.id}
                  archive={archive}
                  send={send}
                  earlier={position > 0}
                  onAllGathers={
                    position === 0 && !cluster && archive.gathers > 1
                      ? () => setView({ cluster: archive.cluster.id, q: "", verdict: [], version: [], platform: [] })
                      : undefined
                  }
                  tick={
                    <input
                      type="checkbox"
                      aria-label={`Compare ${archive.name}`}
                      className="align-middle"
                      disabled={!isReadable(archive)}
                      checked={ticked.includes(archive.id)}
                      onChange={({ target }) =>
                        setTicks(
                          target.checked ? [...ticked.slice(-1), archive.id] : ticked.filter((id) => id !== archive.id),
                        )
                      }
                    />
                  }
                />
              )),
            )}
          </tbody>
        </table>
      )}
      {list.error ? (
        <ErrorState error={list.error} onRetry={list.refetch} />
      ) : list.isPending ? (
        <Loading />
      ) : (
        list.rows.length === 0 && (
          <EmptyState title={filtered ? "No archive matches" : "No archives yet"}>
            {filtered
              ? "Try fewer filters, or words of its name, case number, cluster or findings."
              : "What you upload is listed here."}
          </EmptyState>
        )
      )}
      {list.hasMore && (
        <div className="border-t p-2 text-center">
          <Button onClick={list.loadMore}>Show older archives</Button>
        </div>
      )}
    </Panel>
  );
}
