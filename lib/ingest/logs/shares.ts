import type { SourceIdentity, SourceKind } from "../../model/logs";
import type { Micros } from "../../model/time";
import type { Placement } from "../../model/upload";
import { readJournalMarker } from "../../parse/log/formats/journal";
import { Clock, Level, type LineHead } from "../../parse/log/line-head";
import { type RawSource, Share } from "./share";

/** What a log file turned out to hold. */
export interface LogFacts {
  /** By content; the placement's kind, where it has one, comes first. */
  kind: SourceKind;
  /** It reads like what `oc get`, `oc describe` or an installer prints, though it has no times. */
  toolOutput: boolean;
  /** From journal headers: the latest end, in local time held as UTC, and its zone. */
  journalEnd: Micros | null;
  journalOffsetMinutes: number | null;
  sources: RawSource[];
}

const DUMP_SECTION = /^==== (START|END) logs for container (\S+) of pod ([^\s/]+)\/(\S+) ====$/;
const ANSIBLE = /^(?:.{0,80}\| {1,2})?(?:TASK \[|PLAY \[|PLAY RECAP|fatal: \[)/;
const OC_HEADING = /^(?:(?:NAME|NAMESPACE|LAST SEEN)\s+[A-Z]{3}|Name: {2,}\S)/;
const GO_PANIC = /^(?:panic|fatal error): /;
/** A file that seems to have more hosts than any cluster is not a journal. */
const MOST_SHARES = 5000;

/** Decides whose line each line of a file is: merged journals mix hosts, and a cluster-info dump mixes containers. */
export class Shares {
  current: Share;
  private readonly byKey = new Map<string, Share>();
  private readonly placedKind: SourceKind | undefined;
  private readonly splitsByHost: boolean;
  private host: Buffer = Buffer.alloc(0);
  private readonly facts: Omit<LogFacts, "sources"> = {
    kind: "text",
    toolOutput: false,
    journalEnd: null,
    journalOffsetMinutes: null,
  };

  constructor(
    private readonly path: string,
    placement: Placement,
  ) {
    this.placedKind = placement.source?.kind;
    // A host's own folder decides the node, even where hosts share a name.
    this.splitsByHost = !placement.source?.node && (this.placedKind ?? "journal") !== "container";
    this.current = this.share("", {});
  }

  /** Moves `current` to the line's share. True for a marker, which is no log line. */
  enter(bytes: Buffer, start: number, end: number, head: LineHead): boolean {
    if (head.envelope === "journal") {
      this.facts.kind = "journal";
      if (this.splitsByHost && !this.isSameHost(bytes, head)) this.enterHost(bytes, head);
      return false;
    }
    if (head.envelope === "pod" || head.envelope === "audit-host") {
      if (head.envelope === "audit-host") this.facts.kind = "audit";
      else if (this.facts.kind === "text") this.facts.kind = "log";
      if (!this.isSameHost(bytes, head)) this.enterHost(bytes, head);
      return false;
    }
    const first = bytes[start];
    if (
      (first === 0x2d || first === 0x3d) &&
      end - start < 800 &&
      this.readMarker(bytes.toString("utf8", start, end).trimEnd())
    )
      return true;
    if (this.placedKind === undefined || this.placedKind === "log") this.guessKind(bytes, start, end, head);
    return false;
  }

  finish(): LogFacts {
    const sources = [...this.byKey.values()].map((share) => share.source).filter((source) => source.parts.length > 0);
    return { ...this.facts, sources };
  }

  private isSameHost(bytes: Buffer, head: LineHead): boolean {
    const host = this.host;
    if (head.hostEnd - head.hostStart !== host.length) return false;
    for (let at = host.length - 1; at >= 0; at--) if (host[at] !== bytes[head.hostStart + at]) return false;
    return true;
  }

  private enterHost(bytes: Buffer, head: LineHead): void {
    const name = bytes.toString("utf8", head.hostStart, head.hostEnd);
    const [pod = null, container = null] = name.split("/");
    this.current = this.share(name, head.envelope === "pod" ? { kind: "container", pod, container } : { node: name });
    this.host = Buffer.from(name);
  }

  private readMarker(line: string): boolean {
    const section = DUMP_SECTION.exec(line);
    if (section) {
      if (this.facts.kind === "text") this.facts.kind = "log";
      const [, , container = null, namespace = null, pod = null] = section;
      this.current = this.share(`${namespace}/${pod}/${container}`, { kind: "container", namespace, pod, container });
      return true;
    }
    const marker = this.placedKind === "container" ? null : readJournalMarker(line);
    if (marker?.end && marker.end > (this.facts.journalEnd ?? 0)) {
      this.facts.journalEnd = marker.end;
      this.facts.journalOffsetMinutes = marker.offsetMinutes;
    }
    return marker !== null;
  }

  private guessKind(bytes: Buffer, start: number, end: number, head: LineHead): void {
    const facts = this.facts;
    if (facts.kind !== "text" && facts.kind !== "log") return;
    if (head.payload === "audit") facts.kind = "audit";
    else if (head.clock !== Clock.none) facts.kind = "log";
    if (this.current.source.lines > 2000 || head.payload === "klog") return;
    const opening = bytes.toString("latin1", start, Math.min(end, start + 100));
    if (ANSIBLE.test(opening)) facts.kind = "ansible";
    else if (OC_HEADING.test(opening)) facts.toolOutput = true;
    else if (facts.kind === "text" && (head.level !== Level.unstated || GO_PANIC.test(opening))) {
      // Someone's notes may quote such a line too.
      if (/\.log(?:\.gz)?$/.test(this.path)) facts.kind = "log";
      else facts.toolOutput = true;
    }
  }

  private share(key: string, identity: Partial<SourceIdentity>): Share {
    let share = this.byKey.get(this.byKey.size < MOST_SHARES || this.byKey.has(key) ? key : "");
    if (!share) {
      share = new Share(this.path, key, identity);
      this.byKey.set(key, share);
    }
    return share;
  }
}
