import type { OperatorPart, OperatorRow } from "../../model/api/checks";
import { groupBy } from "../../model/collections";
import { countOf } from "../../model/format";
import { textAt } from "../../model/json";
import { isUnwell } from "../../model/overview";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { evidenceAt } from "../../parse/locate";
import { isCopiedCsv, standingOf } from "../health";
import { check, type Examined, type Flaw, groupedRef } from "./check";

const OLM = "operators.coreos.com";
const CSV = "ClusterServiceVersion";

export function originalCsvs({ ofKind }: Snapshot): Resource[] {
  return ofKind(OLM, CSV).filter((csv) => !isCopiedCsv(csv));
}

function partsOf({ installPlan, csv, subscription }: OperatorRow): OperatorPart[] {
  return [installPlan, csv, subscription].filter((part) => part !== null);
}

function flawOf(
  { group, kind, namespace, name, state, message, evidence }: OperatorPart,
  status: Flaw["status"],
): Flaw {
  return {
    status,
    object: { group, kind, namespace, name },
    note: [state, message].filter(Boolean).join(": "),
    evidence,
  };
}

/** One row for each Subscription, then for each CSV and unwell InstallPlan that none of them names. */
export async function examineOperators(snapshot: Snapshot): Promise<Examined<{ operators: OperatorRow[] }>> {
  const { ofKind, collectedAt } = snapshot;
  const copies = groupBy(ofKind(OLM, CSV).filter(isCopiedCsv), ({ name }) => name);
  const placed = new Set<Resource>();
  const partOf = (resource: Resource): OperatorPart => {
    placed.add(resource);
    const standing = standingOf(resource, collectedAt);
    const said = [["phase"], ["state"], ["connectionState", "lastObservedState"]].map((path) =>
      textAt(resource.body, "status", ...path),
    );
    const state = standing.health === "ok" ? (said.find(Boolean) ?? standing.state) : standing.state;
    return { ...standing, ...groupedRef(resource), state, collected: true };
  };
  const find = (kind: string, namespace: string | null, name: string | null): Resource | undefined =>
    ofKind(OLM, kind).find((one) => one.name === name && one.namespace === namespace);
  const named = (kind: string, namespace: string | null, name: string | null): OperatorPart | null => {
    const found = find(kind, namespace, name);
    if (found || name === null) return found ? partOf(found) : null;
    const unseen = {
      health: "unknown",
      state: "Not in the archive",
      since: null,
      message: "",
      evidence: null,
    } as const;
    return { ...unseen, group: OLM, kind, namespace, name, collected: false };
  };
  const row = ({ name, namespace }: Resource, csv: Resource | undefined, parts: Partial<OperatorRow>): OperatorRow => ({
    ...{
      name,
      namespace,
      channel: null,
      approval: null,
      catalog: null,
      subscription: null,
      installPlan: null,
      csv: null,
    },
    version: textAt(csv?.body, "spec", "version"),
    copies: copies.get(csv?.name ?? "")?.length ?? 0,
    ...parts,
  });

  const operators = (await snapshot.whole(ofKind(OLM, "Subscription"))).map((subscription) => {
    const { body, namespace } = subscription;
    const csv = textAt(body, "status", "installedCSV") ?? textAt(body, "status", "currentCSV");
    return row(subscription, find(CSV, namespace, csv), {
      name: textAt(body, "spec", "name") ?? subscription.name,
      channel: textAt(body, "spec", "channel"),
      approval: textAt(body, "spec", "installPlanApproval") ?? "Automatic",
      catalog: named("CatalogSource", textAt(body, "spec", "sourceNamespace"), textAt(body, "spec", "source")),
      subscription: partOf(subscription),
      installPlan: named(
        "InstallPlan",
        namespace,
        textAt(body, "status", "installPlanRef", "name") ?? textAt(body, "status", "installplan", "name"),
      ),
      csv: named(CSV, namespace, csv),
    });
  });
  for (const csv of originalCsvs(snapshot)) if (!placed.has(csv)) operators.push(row(csv, csv, { csv: partOf(csv) }));
  for (const plan of ofKind(OLM, "InstallPlan").filter((one) => !placed.has(one))) {
    const installPlan = partOf(plan);
    if (isUnwell(installPlan)) operators.push(row(plan, undefined, { installPlan }));
  }
  // Where the operator's own namespace was not collected, a copy is all that shows it.
  const shown = new Set(operators.filter(({ csv }) => csv?.collected).map(({ csv }) => csv?.name));
  for (const [name, [copy]] of copies) {
    if (copy && !shown.has(name))
      operators.push(row(copy, copy, { namespace: copy.labels["olm.copiedFrom"] ?? null, csv: partOf(copy) }));
  }

  const troubled = (one: OperatorRow): number => Number(partsOf(one).some(isUnwell));
  operators.sort((a, b) => troubled(b) - troubled(a) || a.name.localeCompare(b.name, "en"));
  const catalogs = ofKind(OLM, "CatalogSource");
  const flaws = operators.flatMap((one) => {
    const unwell = partsOf(one).find(isUnwell);
    if (unwell) return flawOf(unwell, "failed");
    return one.installPlan?.state.includes("RequiresApproval") ? flawOf(one.installPlan, "warning") : [];
  });
  const checks = [
    check({
      id: "operator-installs",
      title: "Installs",
      lacking: operators.length === 0 && "Subscription or ClusterServiceVersion",
      flaws,
      passed: `Of ${countOf(operators.length, "operator")}, none has failed, is stuck or waits for approval.`,
      evidence: [...originalCsvs(snapshot), ...ofKind(OLM, "Subscription")].map(({ origin }) =>
        evidenceAt(origin, ["status", "phase"]),
      ),
    }),
    check({
      id: "catalog-sources",
      title: "Catalogs",
      lacking: catalogs.length === 0 && "CatalogSource",
      flaws: catalogs
        .map(partOf)
        .filter(isUnwell)
        .map((catalog) => flawOf(catalog, "failed")),
      passed: `Of ${countOf(catalogs.length, "catalog")}, none reports a fault.`,
      evidence: catalogs.map(({ origin }) => evidenceAt(origin, ["status", "connectionState", "lastObservedState"])),
    }),
  ];
  return { checks, page: { operators } };
}
