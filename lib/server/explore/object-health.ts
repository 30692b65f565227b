import { healthTable } from "../../analysis/health";
import type { ResourceKind, ResourceRow, RowHealth } from "../../model/api/explore";
import { groupBy } from "../../model/collections";
import { parseTime } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { wholeOfType } from "./whole-objects";

type Type = Pick<ResourceKind, "group" | "kind">;
/** By "namespace/name". An object with no ailment is absent. */
type Healths = Record<string, RowHealth>;

const WARNING_EVENT: RowHealth = { level: "warning", state: "Warning", message: "" };

/** Analysis stores this. An index from before it did is served too, by reading the kind now. */
async function healthsOf(index: ArchiveIndex, { group, kind }: Type): Promise<Healths> {
  const key = `${group}/${kind}`;
  if (index.has("health.json")) return (await index.json<Record<string, Healths>>("health"))[key] ?? {};
  return index.memo(`health ${key}`, async () => {
    const now = parseTime(index.manifest.collectedAt);
    return healthTable(await wholeOfType(index, { group, kind }), now)[key] ?? {};
  });
}

export async function unwellNames(index: ArchiveIndex, type: Type): Promise<string[]> {
  const healths = Object.entries(await healthsOf(index, type));
  return healths.filter(([, { level }]) => level !== "info").map(([name]) => name);
}

export async function withHealth<List extends { resources: ResourceRow[] }>(
  index: ArchiveIndex,
  list: List,
): Promise<List> {
  for (const rows of groupBy(list.resources, ({ group, kind }) => `${group}/${kind}`).values()) {
    const [type] = rows as [ResourceRow];
    const healths = type.kind === "Event" ? null : await healthsOf(index, type);
    for (const row of rows) {
      const warns = row.columns.Type === "Warning" ? WARNING_EVENT : null;
      row.health = healths ? (healths[`${row.namespace ?? ""}/${row.name}`] ?? null) : warns;
    }
  }
  return list;
}
