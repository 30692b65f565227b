import type { Check } from "../../model/api/checks";
import type { CheckArea } from "../../model/check-areas";
import type { Snapshot } from "../../model/snapshot";
import type { ArchiveIndex } from "../../store/archive-index";
import { examineAlerts } from "./alerts";
import { apiErrorsCheck } from "./api-load";
import { examineCapacity } from "./capacity";
import { examineCertificates } from "./certificates";
import type { Examined } from "./check";
import { examineEtcd } from "./etcd";
import { examineMachineConfig } from "./machine-config";
import { examineOperators } from "./operators";
import { examineUpgrade } from "./upgrade";

const AREAS = {
  etcd: examineEtcd,
  certificates: examineCertificates,
  upgrade: examineUpgrade,
  operators: examineOperators,
  capacity: examineCapacity,
  "machine-config": examineMachineConfig,
  // Its page takes a range, and so is queried when it is opened.
  "api-load": async (_, index) => ({ checks: [await apiErrorsCheck(index)], page: null }),
  alerts: examineAlerts,
} satisfies Record<
  CheckArea,
  (snapshot: Snapshot, index: ArchiveIndex) => Examined<unknown> | Promise<Examined<unknown>>
>;

/** What each area's page shows. */
export type AreaPages = { [Area in CheckArea]: Awaited<ReturnType<(typeof AREAS)[Area]>>["page"] };

export async function runChecks(
  snapshot: Snapshot,
  index: ArchiveIndex,
): Promise<{ checks: Check[]; pages: AreaPages }> {
  const areas = Object.keys(AREAS) as CheckArea[];
  const results = await Promise.all(areas.map(async (area) => ({ area, ...(await AREAS[area](snapshot, index)) })));
  return {
    checks: results.flatMap(({ area, checks }) => checks.map((outcome) => ({ ...outcome, area }))),
    pages: Object.fromEntries(results.map(({ area, page }) => [area, page])) as AreaPages,
  };
}
