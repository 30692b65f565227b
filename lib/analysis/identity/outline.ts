import { createHash } from "node:crypto";
import type { Evidence, ObjectRef } from "../../model/contract";
import type { DetailedFinding } from "../../model/findings";
import { refKey } from "../../model/resources";
import { type Micros, parseTime } from "../../model/time";

/** One link of a chain, by what it is about. */
export interface Part {
  /** The link's object, else its node. */
  subject: ObjectRef | null;
  /** Null where it is unknown, and for the end of what still held. */
  from: Micros | null;
  to: Micros | null;
  /** Digests of the places of its evidence. */
  lines: string[];
  /** Logs alone show it. */
  logged: boolean;
  signal: string;
}

/**
 * What a finding was about, apart from how it was explained. Outlines are kept in the catalogue and compared with those
 * of later versions, so fields may be added and none changed.
 */
export interface Outline extends Pick<DetailedFinding, "id" | "title" | "severity" | "status" | "occurrences"> {
  start: string | null;
  parts: Part[];
  /** Absent from the first release's findings, which only counted them. */
  folded?: ObjectRef[];
}

type About = { object: ObjectRef | null; node: string | null };

function subjectOf({ object, node }: About): ObjectRef | null {
  return object ?? (node === null ? null : { kind: "Node", namespace: null, name: node });
}

/** Some files are one long line, in which only the words tell one place from another. */
function placeOf({ path, line, text }: Evidence): string {
  return createHash("sha256")
    .update(`${path}\n${line === 1 ? text : line}`)
    .digest("base64url")
    .slice(0, 10);
}

/** Of all that a finding stands for, the objects that none of its links is about. */
export function foldedObjects(all: readonly About[], links: readonly About[]): ObjectRef[] {
  const byKey = (some: readonly About[]): Map<string, ObjectRef> =>
    new Map(some.flatMap((one) => subjectOf(one) ?? []).map((object) => [refKey(object), object]));
  const shown = byKey(links);
  return [...byKey(all)].flatMap(([key, object]) => (shown.has(key) ? [] : object));
}

export function outlineOf({ id, title, severity, status, occurrences, chain, folded }: DetailedFinding): Outline {
  const parts = chain.map(
    ({ object, node, start, end, ongoing, evidence, signal }): Part => ({
      subject: subjectOf({ object, node }),
      from: parseTime(start),
      to: ongoing ? null : parseTime(end ?? start),
      lines: evidence.map(placeOf),
      logged: evidence.length > 0 && !evidence.some(({ path }) => /\.(?:ya?ml|json)$/.test(path)),
      signal,
    }),
  );
  return { id, title, severity, status, occurrences, start: chain[0]?.start ?? null, parts, folded };
}
