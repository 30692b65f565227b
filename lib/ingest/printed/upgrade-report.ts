// `oc adm upgrade` prints ClusterVersion's conditions as prose (openshift/oc, pkg/cli/admin/upgrade).
import { cite, type Fields } from "./draft";
import { objectOfRow } from "./rows";

export const CLUSTER_VERSION = { group: "config.openshift.io", kind: "ClusterVersion" };

const STATUS = /^(?:info: An upgrade is in progress\. (?<moving>.+)|Cluster version is (?<version>\S+)$)/;
const CONDITION = /^(\w+)=(True|False|Unknown):?\s*$/;

/** Whether the line belongs to the report, which ends where the list of updates begins. */
export function inUpgradeReport(line: string, isOpen: boolean): boolean {
  return STATUS.test(line.trimEnd()) || CONDITION.test(line) || (isOpen && /^(?:\s|$)/.test(line));
}

export function readUpgradeReport(text: string): Fields {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const said = lines.map((line) => STATUS.exec(line)?.groups).find(Boolean);
  const status = objectOfRow(CLUSTER_VERSION, {
    VERSION: said?.version,
    PROGRESSING: said && (said.moving ? "True" : "False"),
    STATUS: said?.moving,
  }).status as Fields;
  const stated = lines.flatMap((line, at): Fields[] => {
    const [, type, value] = CONDITION.exec(line) ?? [];
    if (!type) return [];
    const end = lines.findIndex((next, later) => later > at && /^\S/.test(next));
    const body = lines.slice(at, end < 0 ? undefined : end).map((one) => one.trim());
    const from = body.findIndex((one) => one.startsWith("Message: "));
    const message = body.slice(from).join("\n").slice("Message: ".length).trim();
    return [
      {
        type: cite({ line: at, end: at }, type),
        status: value,
        reason: /^Reason: (\w+)/m.exec(body.join("\n"))?.[1],
        message: from < 0 ? undefined : cite({ line: at + from, end: at + body.findLastIndex(Boolean) }, message),
      },
    ];
  });
  const implied = (status.conditions as (Fields | undefined)[]).filter(
    (one) => !lines.some((line) => line.startsWith(`${one?.type}=`)),
  );
  return { status: { ...status, conditions: [...stated, ...implied] } };
}
