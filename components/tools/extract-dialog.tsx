"use client";

import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { ArchiveDetails } from "@/lib/model/api";
import { apiUrl, Dialog, DownloadLink, ErrorNotice, MultiSelect, TimeText, useApi, useView } from "../ui";

/** It starts from what the page behind it shows: a finding, namespaces, a range. */
export function ExtractDialog({ archive: { id }, onClose }: { archive: ArchiveDetails; onClose(): void }): ReactNode {
  const [view] = useView();
  const { findingId = "" } = useParams<{ findingId?: string }>();
  const [finding, setFinding] = useState(findingId);
  const [namespace, setNamespace] = useState(view.namespace);
  const hasRange = view.from !== null || view.to !== null;
  const [ranged, setRanged] = useState(hasRange);
  const findings = useApi("/archives/{id}/findings", { id });
  const facets = useApi("/archives/{id}/facets", { id });
  const whole = !finding && namespace.length === 0 && !ranged;
  const range = ranged ? { from: view.from, to: view.to } : {};
  return (
    <Dialog title="Export extract" onClose={onClose}>
      <p className="text-muted">
        A tarball in must-gather's layout, which opens here or in any tool that reads one. Secrets are masked; host
        names and addresses are not. Binary files are left out.
      </p>
      <label className="flex flex-col gap-1 font-medium">
        What a finding is about
        <select className="field font-normal" value={finding} onChange={({ target }) => setFinding(target.value)}>
          <option value="">No finding</option>
          {findings.data?.findings.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <div>
        <MultiSelect
          label="Namespace"
          options={facets.data?.namespaces ?? []}
          values={namespace}
          onChange={setNamespace}
        />
      </div>
      {hasRange ? (
        <label className="flex items-center gap-2">
          <input type="checkbox" checked={ranged} onChange={({ target }) => setRanged(target.checked)} />
          <span>
            Only events and logs from {view.from === null ? "the start" : <TimeText time={view.from} />} to{" "}
            {view.to === null ? "the end" : <TimeText time={view.to} />}
          </span>
        </label>
      ) : (
        <p className="text-muted">To take only some hours, first choose a range on the timeline or in the logs.</p>
      )}
      <ErrorNotice error={findings.error ?? facets.error} />
      <div className="flex justify-end">
        <DownloadLink href={apiUrl("/archives/{id}/extract", { id, finding, namespace, ...range })}>
          {whole ? "Download everything" : "Download this part"}
        </DownloadLink>
      </div>
    </Dialog>
  );
}
