import { type ObjectType, typeNamed } from "../../documents/object-types";
import type { Fields } from "../draft";
import { eventOf } from "../events";
import { ago, labelMap } from "../values";
import { KUBERNETES_TABLES } from "./kubernetes";
import { OPENSHIFT_TABLES } from "./openshift";
import { type Cells, condition } from "./row";

const TABLES = new Map(Object.entries({ ...KUBERNETES_TABLES, ...OPENSHIFT_TABLES }));

/** The kind whose telling headings the table has; of several, the one with the most. */
export function typeOfHeadings(headings: readonly string[]): ObjectType | null {
  if (headings.includes("REASON") && headings.includes("MESSAGE") && /LAST ?SEEN/.test(headings.join()))
    return typeNamed("Event");
  if (/^(?:NAMESPACE,)?NAME,READY,AGE(?:,CONTAINERS|,LABELS|$)/.test(headings.join())) return typeNamed("StatefulSet");
  const fitting = [...TABLES].filter(
    ([, { telling }]) => telling.length > 0 && telling.every((heading) => headings.includes(heading)),
  );
  const kind = fitting.some(([name]) => name === "DaemonSet")
    ? "DaemonSet"
    : fitting.sort(([, a], [, b]) => b.telling.length - a.telling.length)[0]?.[0];
  return kind === undefined ? null : typeNamed(kind);
}

export function usualHeadings({ kind }: ObjectType): string[] | null {
  const usual = TABLES.get(kind)?.usual;
  return usual ? ["NAME", ...usual.split(",")] : null;
}

export function objectOfRow(type: ObjectType, cells: Cells): Fields {
  const table = typeNamed(type.kind)?.group === type.group ? TABLES.get(type.kind) : undefined;
  // Custom columns leave out what a kind's reader would take for granted.
  const fits = table?.telling.some((heading) => heading in cells) || table?.telling.length === 0;
  const own = table && fits ? table.read(cells) : anyRow(cells);
  const metadata = own.metadata as Fields | undefined;
  return {
    ...own,
    metadata: {
      ...metadata,
      creationTimestamp: ago(cells.AGE ?? cells["CREATED AT"]),
      labels: cells.LABELS ? labelMap(cells.LABELS) : metadata?.labels,
    },
  };
}

const FAILURE = /\b(?:failed|unable) to |(?:Failed|Error): /;
const BAD_WHEN_TRUE = /^(?:DEGRADED|FAILING|FAILED)$/;
const CONDITION_HEADING =
  /^(?:READY|AVAILABLE|PROGRESSING|DEGRADED|FAILING|FAILED|SYNCED|HEALTHY|UPGRADEABLE|RECONCILED)$/;

/** Custom kinds print conditions as columns of True and False, and the message of the one that is amiss. */
function anyRow(cells: Cells): Fields {
  const headings = Object.keys(cells).filter(
    (heading) => CONDITION_HEADING.test(heading) && condition("", cells[heading]),
  );
  const isAmiss = (heading: string): boolean =>
    heading !== "PROGRESSING" && (cells[heading] === "True") === BAD_WHEN_TRUE.test(heading);
  const telling = headings.find(isAmiss) ?? headings[0];
  const isSentence = cells.STATUS?.includes(" ") ?? false;
  const said = { reason: cells.REASON, message: cells.MESSAGE ?? (isSentence ? cells.STATUS : undefined) };
  return {
    spec: { nodeName: cells.NODE },
    status: {
      phase: cells.PHASE ?? (isSentence ? undefined : cells.STATUS),
      state: cells.STATE,
      conditions: headings.map((heading) =>
        condition(heading[0] + heading.slice(1).toLowerCase(), cells[heading], heading === telling ? said : {}),
      ),
      // Without such a column, only its words tell a failure from a remark.
      ...(telling ? {} : { ...said, error: FAILURE.test(said.message ?? "") ? said.message : undefined }),
    },
  };
}

export function eventOfRow(cells: Cells): Fields {
  const [word = "", name] = cells.OBJECT?.split("/") ?? [cells.KIND, cells.NAME?.replace(/\.[0-9a-f]{16}$/, "")];
  const said = {
    type: cells.TYPE,
    reason: cells.REASON,
    age: cells["LAST SEEN"] ?? cells.LASTSEEN,
    firstSeen: cells["FIRST SEEN"] ?? cells.FIRSTSEEN,
    count: cells.COUNT,
    from: cells.SOURCE,
    message: cells.MESSAGE,
  };
  const kind = typeNamed(word)?.kind ?? word.charAt(0).toUpperCase() + word.slice(1);
  return eventOf(said, { kind, name, fieldPath: cells.SUBOBJECT });
}
