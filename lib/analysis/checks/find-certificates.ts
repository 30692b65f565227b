import { X509Certificate } from "node:crypto";
import { stableId } from "../../model/ids";
import { isObject, type JsonPath } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import type { ArchiveIndex } from "../../store/archive-index";
import { allDocuments } from "../../store/files/whole-documents";

/** One field of one object that holds certificates, in their order. */
export interface Holding {
  resource: Resource;
  field: JsonPath;
  certificates: X509Certificate[];
  /** Blocks that look like a certificate, and are none. */
  unreadable: number;
}

const BEGIN = "-----BEGIN CERTIFICATE-----";
const PEM = /-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\s]{100,})-----END CERTIFICATE-----/g;
/** How base64 spells that line, at each of the three places at which it may start. */
const ENCODED = [0, 1, 2].map((shift) => Buffer.from(BEGIN.slice(shift, shift + 24)).toString("base64"));

/** Every certificate in any object, as PEM or as base64 of PEM. Only objects whose text has one are parsed. */
export async function findCertificates(snapshot: Snapshot, index: ArchiveIndex): Promise<Holding[]> {
  if (snapshot.resources.length === 0) return [];
  // YAML may fold the line at its space.
  const marks = ["CERTIFICATE-----", ...ENCODED].map((mark) => `contains(text, '${mark}')`);
  const rows = await index.database.all<{ file: number; segment: number }>(
    `SELECT file, segment FROM ${allDocuments(index)} WHERE ${marks.join(" OR ")}`,
  );
  const places = new Set(rows.map(({ file, segment }) => `${file}:${segment}`));
  const holders = snapshot.resources.filter(({ stored }) => places.has(`${stableId(stored.path)}:${stored.segment}`));
  return holdingsOf(await snapshot.whole(holders));
}

/** The objects must have been fetched whole. */
export function holdingsOf(resources: readonly Resource[]): Holding[] {
  // Dozens of ConfigMaps hold the same bundle of every public authority.
  const byValue = new Map<string, (X509Certificate | null)[]>();
  const byBlock = new Map<string, X509Certificate | null>();
  const once = <Value>(known: Map<string, Value>, key: string, make: () => Value): Value =>
    known.has(key) ? (known.get(key) as Value) : (known.set(key, make()).get(key) as Value);
  return resources.flatMap((resource) =>
    [...textsIn(resource.body, [])].flatMap(([field, text]): Holding[] => {
      const read = once(byValue, text, () => blocksIn(text).map((block) => once(byBlock, block, () => parse(block))));
      const certificates = read.filter((certificate) => certificate !== null);
      return read.length > 0 ? [{ resource, field, certificates, unreadable: read.length - certificates.length }] : [];
    }),
  );
}

function* textsIn(value: unknown, field: JsonPath): Generator<[JsonPath, string]> {
  if (typeof value === "string" && value.length > 200) yield [field, value];
  else if (Array.isArray(value))
    for (const [position, item] of value.entries()) yield* textsIn(item, [...field, position]);
  else if (isObject(value))
    for (const [key, member] of Object.entries(value)) if (key !== "metadata") yield* textsIn(member, [...field, key]);
}

function blocksIn(text: string): string[] {
  const runs = ENCODED.some((mark) => text.includes(mark))
    ? (text.match(/[A-Za-z0-9+/]{200}[A-Za-z0-9+/]*/g) ?? [])
    : [];
  const texts = [text, ...runs.map((run) => Buffer.from(run, "base64").toString("latin1"))];
  return texts.flatMap((one) => [...one.matchAll(PEM)].map(([, block = ""]) => block));
}

function parse(block: string): X509Certificate | null {
  try {
    return new X509Certificate(Buffer.from(block, "base64"));
  } catch {
    // Counted as unreadable, which the check reports.
    return null;
  }
}
