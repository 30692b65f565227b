import type { Resource } from "../../model/resources";
import type { ArchiveIndex } from "../archive-index";
import { readRecords } from "../snapshot/files";

type Address = Pick<Resource, "group" | "kind" | "namespace" | "name" | "uid">;

export function keyOf({ group, kind, namespace, name, uid }: Address): string {
  return JSON.stringify([group, kind, namespace, name, uid]);
}

/** The records that analysis reads, for objects that their stored text alone does not give. All are loaded. */
export function recordsByKey(index: ArchiveIndex): Promise<Map<string, Resource>> {
  return index.memo("records-by-key", async () => {
    const all = index.manifest.format < 2 ? [] : await readRecords(index.dir, "objects");
    return new Map(all.filter(({ historic }) => !historic).map((record) => [keyOf(record), record]));
  });
}

/** Whether an object's stored text is a description or a table's row, as against YAML or JSON. */
export function isPrinted(text: string): boolean {
  return !/^\s*(?:$|- |-\n|[{["'#]|[a-z]\w*:(?:\s|$))/.test(text);
}

/** The object that `text` gave at ingest, if it is printed text. */
export async function printedObject(index: ArchiveIndex, address: Address, text: string): Promise<Resource | null> {
  const record = isPrinted(text) ? (await recordsByKey(index)).get(keyOf(address)) : undefined;
  return record?.partial ? record : null;
}
