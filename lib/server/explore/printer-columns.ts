import type { ResourceKind } from "../../model/api/explore";
import { listAt, textAt, valueAt } from "../../model/json";
import { spellingsOf } from "../../model/short-names";
import type { ArchiveIndex } from "../../store/archive-index";
import { findResource } from "../../store/resources/relatives";
import type { PrintedCells } from "../../store/resources/table";
import { valuesAt } from "../kube/json-path";
import { wholeOf, wholeOfType } from "./whole-objects";

/** What a custom kind's CRD tells `oc get` to print. Null if the CRD is absent, or names no column. */
export function printerColumns(
  index: ArchiveIndex,
  type: Pick<ResourceKind, "group" | "kind">,
): Promise<PrintedCells | null> {
  return index.memo(`printer-columns ${type.group} ${type.kind}`, async () => {
    if (!type.group.includes(".")) return null;
    const rows = [];
    for (const plural of spellingsOf(type.kind))
      rows.push(await findResource(index, { kind: "CustomResourceDefinition", name: `${plural}.${type.group}` }));
    const [definition] = await wholeOf(
      index,
      rows.filter((row) => row !== null),
    );
    const versions = listAt(definition?.body, "spec", "versions");
    const version = versions.find((one) => valueAt(one, "storage") === true) ?? versions[0];
    // Before apiextensions/v1 they stood in the spec, and the key had another case.
    const columns = [
      ...listAt(version, "additionalPrinterColumns"),
      ...listAt(definition?.body, "spec", "additionalPrinterColumns"),
    ]
      .map((column) => ({
        heading: (textAt(column, "name") ?? "").toUpperCase(),
        path: textAt(column, "jsonPath") ?? textAt(column, "JSONPath") ?? "",
      }))
      .filter(({ heading, path }) => heading !== "" && path !== ".metadata.creationTimestamp");
    if (columns.length === 0) return null;
    const print = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value ?? ""));
    const cells = (await wholeOfType(index, type)).map(({ namespace, name, body }) => ({
      key: `${namespace ?? ""}/${name}`,
      cells: JSON.stringify(
        Object.fromEntries(columns.map(({ heading, path }) => [heading, print(valuesAt(body, path)[0])])),
      ),
    }));
    return { headings: [...new Set(columns.map(({ heading }) => heading))], json: JSON.stringify(cells) };
  });
}
