"use client";

import { type ReactNode, useState } from "react";
import { toggled } from "@/lib/model/collections";
import { countOf, formatCount, shortNode } from "@/lib/model/format";
import {
  ACTIVE_FILTER_CLASS,
  Button,
  Icon,
  Loaded,
  MiddleText,
  Popover,
  SearchField,
  useApi,
  useArchiveId,
  useView,
} from "../ui";
import { FILTER_PARAMS, SOURCE_KIND_LABELS } from "./params";
import { sourceLabel } from "./source-label";

const MOST_LISTED = 150;

export function SourcePicker(): ReactNode {
  const [{ source }] = useView(FILTER_PARAMS);
  const label = (
    <>
      Sources{source.length > 0 && `: ${source.length}`}
      <Icon name="down" className="size-3" />
    </>
  );
  return (
    <Popover label={label} className={source.length > 0 ? ACTIVE_FILTER_CLASS : undefined}>
      {() => <Choices />}
    </Popover>
  );
}

function Choices(): ReactNode {
  const id = useArchiveId();
  const [view, setView] = useView(FILTER_PARAMS);
  const [q, setQ] = useState("");
  // What was ticked on opening comes first, and stays put while boxes are ticked.
  const [leading] = useState(view.source);
  const { node, namespace, pod, container, unit, sourceKind } = view;
  const found = useApi(
    "/archives/{id}/logs/sources",
    { id, node, namespace, pod, container, unit, sourceKind, path: view.path, q, limit: MOST_LISTED },
    { keepPrevious: true },
  );
  const picked = useApi("/archives/{id}/logs/sources", leading.length > 0 ? { id, source: leading } : null);
  const kinds = useApi("/archives/{id}/logs/sources", { id, limit: 1 }).data?.kinds ?? [];
  return (
    <div className="flex h-[26rem] w-[46rem] max-w-[90vw] flex-col gap-1.5 p-1">
      <SearchField label="Find a source by pod, container, unit, node or path" value={q} onChange={setQ} className="" />
      <fieldset aria-label="Kinds of source" className="flex flex-wrap gap-1">
        {kinds.map(({ kind, sources }) => (
          <Button
            key={kind}
            size="small"
            aria-pressed={sourceKind.includes(kind)}
            onClick={() => setView({ sourceKind: toggled(sourceKind, kind) })}
          >
            {SOURCE_KIND_LABELS[kind]} {formatCount(sources)}
          </Button>
        ))}
      </fieldset>
      <Loaded query={found}>
        {({ total, sources }) => (
          <>
            <fieldset aria-label="Sources" className="min-h-0 min-w-0 flex-1 overflow-y-auto">
              {[
                ...((q ? undefined : picked.data?.sources) ?? []),
                ...sources.filter(({ id }) => q || !leading.includes(String(id))),
              ].map((source) => (
                <label
                  key={source.id}
                  title={source.path}
                  className="grid h-7 cursor-pointer grid-cols-[auto_minmax(0,5fr)_minmax(0,3fr)_10rem] items-center gap-2 rounded px-2 hover:bg-hover"
                >
                  <input
                    type="checkbox"
                    checked={view.source.includes(String(source.id))}
                    onChange={() => setView({ source: toggled(view.source, String(source.id)) })}
                  />
                  <MiddleText
                    text={sourceLabel(source) + (source.run && source.run !== "current" ? ` (${source.run})` : "")}
                    tail={18}
                  />
                  <MiddleText
                    text={source.pod && source.node ? shortNode(source.node) : (source.namespace ?? source.kind)}
                    className="text-xs text-muted"
                  />
                  <span className="text-right text-xs text-muted">
                    {source.errors > 0 && <span className="text-critical">{countOf(source.errors, "error")} · </span>}
                    {countOf(source.lines, "line")}
                  </span>
                </label>
              ))}
            </fieldset>
            <div className="flex items-center gap-1.5 border-t px-2 pt-1.5 text-xs text-muted">
              <span className="flex-1">
                {countOf(total, "source")}
                {total > sources.length && `; type to find those beyond the first ${sources.length}`}. With none ticked,
                all are merged.
              </span>
              {total === sources.length && total > 1 && (
                <Button
                  size="small"
                  onClick={() =>
                    setView({ source: [...new Set([...view.source, ...sources.map(({ id }) => String(id))])] })
                  }
                >
                  Tick these {total}
                </Button>
              )}
              <Button size="small" disabled={view.source.length === 0} onClick={() => setView({ source: [] })}>
                Untick all
              </Button>
            </div>
          </>
        )}
      </Loaded>
    </div>
  );
}
