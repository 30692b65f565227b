"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { countOf } from "@/lib/model/format";
import { SQL_EXAMPLES, SQL_VIEWS } from "@/lib/model/sql";
import { param } from "@/lib/model/view";
import { api, apiResponse, apiUrl, Button, EmptyState, ErrorNotice, Loading, useArchiveId, useView } from "../ui";
import { Editor } from "./editor";
import { ResultTable } from "./result-table";

const SQL_PARAMS = { query: param.text(), sort: param.optionalText(), desc: param.flag() };

/** Not a plain link: a result that is too large is refused, and the reason must be seen. */
async function saveCsv(id: string, query: string): Promise<void> {
  const response = await apiResponse(apiUrl("/archives/{id}/sql.csv", { id, query }));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "query.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function SqlPage(): ReactNode {
  const id = useArchiveId();
  const cache = useQueryClient();
  const [{ query, sort, desc }, setView] = useView(SQL_PARAMS);
  const [draft, setDraft] = useState(query);
  useEffect(() => setDraft(query), [query]);
  const queryKey = [apiUrl("/archives/{id}/sql", { id }), query];
  const { data, error, isFetching, refetch } = useQuery({
    queryKey,
    queryFn: ({ signal }) => api("POST /archives/{id}/sql", { id }, { body: { query }, signal }),
    enabled: query !== "",
    retry: false,
  });
  const csv = useMutation({ mutationFn: () => saveCsv(id, query) });
  function run(text: string): void {
    csv.reset();
    setDraft(text.trim());
    if (text.trim() !== query) setView({ query: text.trim(), sort: null, desc: false });
    else if (query) void refetch();
  }
  return (
    <div className="flex min-h-0 flex-1 max-md:flex-col">
      <Reference onChoose={run} />
      <section aria-label="Query and result" className="flex min-h-0 min-w-0 flex-1 flex-col">
        <Editor value={draft} onChange={setDraft} onRun={run} />
        <div className="flex h-11 shrink-0 items-center gap-3 border-b bg-panel px-3">
          <Button variant="primary" title="Ctrl+Enter" disabled={!draft.trim()} onClick={() => run(draft)}>
            Run
          </Button>
          {isFetching && <Button onClick={() => cache.cancelQueries({ queryKey })}>Stop</Button>}
          <p role="status" className="min-w-0 flex-1 truncate text-muted">
            {data &&
              !error &&
              (data.truncated
                ? `The first ${countOf(data.rows.length, "row")}: there are more`
                : countOf(data.rows.length, "row"))}
          </p>
          <Button icon="download" disabled={!data || !!error || csv.isPending} onClick={() => csv.mutate()}>
            Export CSV
          </Button>
        </div>
        <ErrorNotice error={csv.error} />
        {isFetching ? (
          <Loading />
        ) : error ? (
          <pre
            role="alert"
            className="m-3 overflow-auto rounded-md bg-critical-soft p-3 font-mono text-xs whitespace-pre-wrap text-critical"
          >
            {error.message}
          </pre>
        ) : data ? (
          <ResultTable
            result={data}
            sort={sort === null ? null : { id: sort, desc }}
            onSort={({ id, desc }) => setView({ sort: id, desc })}
          />
        ) : (
          <EmptyState title="Ask this archive in SQL">
            Write one SELECT and press Ctrl+Enter, or start from an example. A row opens its source if it has path and
            line, or kind, namespace and name.
          </EmptyState>
        )}
      </section>
    </div>
  );
}

function Reference({ onChoose }: { onChoose(query: string): void }): ReactNode {
  return (
    <aside
      aria-label="Examples and views"
      className="shrink-0 overflow-y-auto bg-panel p-2 max-md:max-h-24 max-md:border-b md:w-64 md:border-r"
    >
      <h2 className="px-2 py-1 text-xs font-medium text-muted">Examples</h2>
      {SQL_EXAMPLES.map(({ title, query }) => (
        <button
          key={title}
          type="button"
          className="block w-full rounded px-2 py-1 text-left hover:bg-hover"
          onClick={() => onChoose(query)}
        >
          {title}
        </button>
      ))}
      <h2 className="mt-3 px-2 py-1 text-xs font-medium text-muted">Views</h2>
      {Object.entries(SQL_VIEWS).map(([view, { about, columns }]) => (
        <details key={view} className="px-2">
          <summary className="cursor-pointer py-1 font-mono text-xs">{view}</summary>
          <p className="mb-1 text-xs text-muted">{about.replaceAll("`", "")}</p>
          <dl className="mb-2 grid grid-cols-[1fr_auto] font-mono text-xs">
            {Object.entries(columns).map(([name, type]) => (
              <div key={name} className="contents">
                <dt>{name}</dt>
                <dd className="text-muted">{type.toLowerCase()}</dd>
              </div>
            ))}
          </dl>
        </details>
      ))}
    </aside>
  );
}
