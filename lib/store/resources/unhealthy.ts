import type { ResourceKind } from "../../model/api/explore";
import { hasConcern } from "../../model/concern";
import { type ArchiveIndex, amongIds } from "../archive-index";

/** Events are too many to parse, and only their type can be of concern. */
const WARNING_EVENT = `contains("columns", '"Type":"Warning"')`;

/** A SQL condition for the objects of one kind that have a cell which says that something is wrong. */
export async function unhealthySql(index: ArchiveIndex, { group, kind }: ResourceKind): Promise<string> {
  if (kind === "Event") return WARNING_EVENT;
  return index.memo(`resource-unhealthy ${group} ${kind}`, async () => {
    const rows = await index.database.all<{ row: number; cells: string | null }>(
      `SELECT file_row_number AS row, "columns" AS cells FROM ${index.table("resources")}
       WHERE kind = $kind AND "group" = $group`,
      { group, kind },
    );
    const unhealthy = rows.filter(({ cells }) => hasConcern(JSON.parse(cells ?? "{}")));
    return amongIds(
      "file_row_number",
      unhealthy.map(({ row }) => row),
    );
  });
}
