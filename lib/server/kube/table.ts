import { type Json, type JsonObject, listAt, numberAt, objectAt, textAt } from "../../model/json";
import { formatTimeOrNull, type Micros, parseTime } from "../../model/time";
import { only, type Selection } from "../../parse/selection";
import type { Bodied } from "../../store/resources/bodies";
import { ageAt } from "./age";
import { valuesAt } from "./json-path";
import { type Cells, LAYOUTS } from "./layouts";
import type { KubeType } from "./types";

interface Column {
  name: string;
  wide: boolean;
  cell(object: Bodied, cells: Cells): Json;
}

/** Ingest keeps these as times, where a server prints an age. */
const TIME_CELLS = ["SINCE", "LAST SCHEDULE"];

function storedCells({ row }: Bodied): Cells {
  const stored: Cells = JSON.parse(row.columns ?? "{}");
  return Object.fromEntries(Object.entries(stored).map(([heading, cell]) => [heading.toUpperCase(), cell]));
}

/** Prints objects as a server does for `oc get`, with ages counted up to `now`. */
export class TablePrinter {
  private readonly layout;
  private readonly defined: readonly unknown[];

  constructor(
    type: KubeType,
    definition: JsonObject,
    private readonly now: Micros | null,
  ) {
    this.layout = LAYOUTS.get(`${type.group}/${type.kind}`);
    this.defined = this.layout ? [] : listAt(definition, "additionalPrinterColumns");
  }

  /** What must be parsed of each object. */
  get reads(): Selection | true {
    return this.layout?.reads ?? (this.layout?.cells || this.defined.length > 0 ? true : only({}));
  }

  print(objects: readonly Bodied[], whole: boolean): JsonObject {
    const age = (time: unknown): string => ageAt(this.now, time);
    const stored = objects.map(storedCells);
    const columns = this.columns(stored);
    const rows = objects.map((object, position) => {
      const { row, body } = object;
      const own = stored[position] as Cells;
      const cells: Cells = { AGE: age(row.created), ...own, NAME: row.name, ...this.layout?.cells?.(body, own, age) };
      for (const name of TIME_CELLS) if (parseTime(cells[name])) cells[name] = age(cells[name]);
      const metadata = {
        ...objectAt(body, "metadata"),
        uid: row.uid ?? undefined,
        creationTimestamp: formatTimeOrNull(row.created),
        labels: JSON.parse(row.labels ?? "{}"),
      };
      return {
        cells: columns.map(({ cell }) => cell(object, cells)),
        object: whole ? body : { kind: "PartialObjectMetadata", apiVersion: "meta.k8s.io/v1", metadata },
      };
    });
    const columnDefinitions = columns.map(({ name, wide }) => ({
      name,
      type: "string",
      format: name === "Name" ? "name" : "",
      description: "",
      priority: wide ? 1 : 0,
    }));
    return { kind: "Table", apiVersion: "meta.k8s.io/v1", columnDefinitions, rows };
  }

  private columns(stored: readonly Cells[]): Column[] {
    const usual = (): string[] => [...new Set([...stored.flatMap(Object.keys), "AGE"])];
    const headings = this.layout?.headings.split("|") ?? (this.defined.length > 0 ? [] : usual());
    const named = (headings.includes("+NAME") ? headings : ["NAME", ...headings]).map((heading): Column => {
      const name = heading.replace(/^\+/, "");
      return { name: name === "NAME" ? "Name" : name, wide: name !== heading, cell: (_, cells) => cells[name] ?? "" };
    });
    return [...named, ...this.defined.map((column) => this.definedColumn(column))];
  }

  private definedColumn(column: unknown): Column {
    const path = textAt(column, "jsonPath") ?? textAt(column, "JSONPath") ?? "";
    return {
      name: textAt(column, "name") ?? "",
      wide: (numberAt(column, "priority") ?? 0) > 0,
      cell: ({ body }) => {
        const [value] = valuesAt(body, path);
        if (value === undefined) return null;
        if (textAt(column, "type") === "date") return ageAt(this.now, value);
        return typeof value === "object" ? JSON.stringify(value) : String(value);
      },
    };
  }
}
