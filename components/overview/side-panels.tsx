"use client";

import type { ReactNode } from "react";
import { countOf, formatCount } from "@/lib/model/format";
import type { CoveredSubject, OverviewPage, SecretSummary } from "@/lib/model/overview";
import type { LayoutKind } from "@/lib/model/upload";
import { AppLink, Facts, FileLink, Icon, type IconName, Panel, TimeText, useLinks } from "../ui";

export const LAYOUT_NAMES: Record<LayoutKind, string> = {
  "must-gather": "must-gather or inspect",
  "installer-bundle": "installer log bundle",
  "agent-gather": "agent gather",
  insights: "Insights archive",
  "ci-gather": "CI gather",
  sosreport: "sosreport",
  "cluster-info-dump": "cluster-info dump",
  troubleshoot: "troubleshoot.sh bundle",
  loose: "loose files",
};

const NOT_COLLECTED = <span className="text-muted">not collected</span>;

function lines(texts: readonly string[] | undefined): ReactNode {
  if (!texts) return NOT_COLLECTED;
  return texts.length === 0 ? "none" : texts.map((text) => <p key={text}>{text}</p>);
}

export function ClusterPanel({ overview }: { overview: OverviewPage }): ReactNode {
  const links = useLinks();
  const { cluster, setup, upgrade, collectedAt, collectedAtBasis, counts, layouts } = overview;
  const optional = (label: string, value: ReactNode): [string, ReactNode][] => (value ? [[label, value]] : []);
  const mirrors = lines(setup.mirrors?.map(({ source, mirrors: targets }) => `${source} → ${targets.join(", ")}`));
  return (
    <Panel title="Cluster">
      <Facts
        facts={[
          ["Version", cluster.version],
          [upgrade?.state === "installing" ? "Install" : "Upgrade", upgrade ? upgrade.summary : NOT_COLLECTED],
          ...optional(
            "Failing",
            upgrade?.failing && upgrade.evidence && (
              <AppLink
                href={links.evidence(upgrade.evidence)}
                title={upgrade.failing}
                className="line-clamp-3 text-critical hover:underline"
              >
                {upgrade.failing}
              </AppLink>
            ),
          ),
          ...optional("Channel", setup.channel),
          ["Platform", cluster.platform],
          ["Network", cluster.networkType],
          ["Proxy", lines(setup.proxy?.map(({ setting, value }) => `${setting}: ${value}`))],
          [
            "Mirrors",
            setup.mirrors && setup.mirrors.length > 2 ? (
              <details key="mirrors">
                <summary>{countOf(setup.mirrors.length, "source")}</summary>
                {mirrors}
              </details>
            ) : (
              mirrors
            ),
          ],
          ...optional("Name", setup.infrastructureName),
          ...optional("ID", cluster.id && <span className="font-mono text-xs">{cluster.id}</span>),
          [
            "Collected",
            collectedAt && (
              <>
                <TimeText time={collectedAt} />
                {collectedAtBasis === "inferred" && (
                  <p className="text-xs text-muted">Not recorded: this is the newest time found.</p>
                )}
              </>
            ),
          ],
          ["Source", [...layouts.map((kind) => LAYOUT_NAMES[kind]), countOf(counts.logLines, "log line")].join(", ")],
        ]}
      />
    </Panel>
  );
}

const COVER_LOOKS: Record<CoveredSubject["covered"], [IconName, string]> = {
  yes: ["check", "text-ok"],
  partly: ["warning", "text-warning"],
  no: ["minus", "text-muted"],
};

export function CoversList({ covers }: { covers: readonly CoveredSubject[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-1">
      {covers.map(({ subject, covered, detail }) => (
        <li key={subject} className="grid grid-cols-[14px_6rem_minmax(0,1fr)] gap-x-2">
          <Icon name={COVER_LOOKS[covered][0]} className={`mt-[3px] ${COVER_LOOKS[covered][1]}`} />
          {subject}
          <span className="text-muted">{detail}</span>
        </li>
      ))}
    </ul>
  );
}

export function SecretsPanel({ secrets }: { secrets: readonly SecretSummary[] }): ReactNode {
  return (
    <Panel title="Secrets in the upload">
      <p className="text-muted">
        {secrets.length === 0
          ? "None of the known kinds was found."
          : "Masked everywhere here, but the original upload holds them. The customer may want to rotate them."}
      </p>
      {secrets.map(({ kind, count, files, places }) => (
        <details key={kind} className="mt-1.5">
          <summary>
            {kind}
            <span className="text-muted">
              : {formatCount(count)} in {countOf(files, "file")}
            </span>
          </summary>
          <ul className="max-h-60 overflow-y-auto">
            {places.map(({ path, line }) => (
              <li key={path}>
                <FileLink path={path} line={line} />
              </li>
            ))}
            {files > places.length && (
              <li className="text-xs text-muted">and {formatCount(files - places.length)} more</li>
            )}
          </ul>
        </details>
      ))}
    </Panel>
  );
}
