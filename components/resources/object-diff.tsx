"use client";

import { type ReactNode, useState } from "react";
import type { ResourceDetail } from "@/lib/model/api/explore";
import { countOf } from "@/lib/model/format";
import { DiffLines } from "../compare/resource-diff";
import { EmptyState, Loaded, Notice, SearchField, useApi, useView } from "../ui";
import { useAddress } from "./describe-panels";
import { OBJECT_PARAMS } from "./params";

const MOST_CHOICES = 500;

/** Beside any other object of its kind in the archive. */
export function ObjectDiff({ detail }: { detail: ResourceDetail }): ReactNode {
  const [{ other }, setView] = useView(OBJECT_PARAMS);
  const [q, setQ] = useState("");
  const address = useAddress(detail);
  const { id, group, kind, namespace, name } = address;
  const keyOf = (object: { namespace: string | null; name: string }): string =>
    object.namespace ? `${object.namespace}/${object.name}` : object.name;
  const near = useApi(
    "/archives/{id}/resources",
    { id, group, kind, q, namespace: q ? null : namespace, limit: MOST_CHOICES },
    { keepPrevious: true },
  );
  const choices = [...new Set([other, ...(near.data?.resources ?? []).map(keyOf)])].filter(
    (key) => key && key !== keyOf({ namespace, name }),
  );
  const query = useApi("/archives/{id}/resource/diff", other ? { ...address, other } : null);
  const changed = query.data?.rows.filter((row) => row.changed).length;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-2 border-b bg-panel px-4 py-1.5">
        <p className="flex-1 font-medium">
          {other &&
            changed !== undefined &&
            (changed === 0 ? "Alike" : countOf(changed, "line differs", "lines differ"))}
        </p>
        <SearchField
          label={namespace ? "Find one in any namespace" : "Find one"}
          value={q}
          onChange={setQ}
          className="w-56"
        />
        <select
          aria-label="Compare with"
          className="field w-96 max-w-full"
          value={other}
          onChange={({ target }) => setView({ other: target.value })}
        >
          <option value="">Compare with…</option>
          {choices.map((key) => (
            <option key={key}>{key}</option>
          ))}
        </select>
      </div>
      {other ? (
        <Loaded query={query}>
          {({ rows, notes }) => (
            <>
              {notes.map((note) => (
                <Notice key={note} tone="neutral" className="border-b">
                  {note}
                </Notice>
              ))}
              <DiffLines key={other} rows={rows} />
            </>
          )}
        </Loaded>
      ) : (
        <EmptyState title={`Choose another ${kind}`}>
          It is shown at the right of this one, without UIDs, resource versions and managed fields.
        </EmptyState>
      )}
    </>
  );
}
