import type { SourceIdentity, SourceKind } from "../../model/logs";
import type { Micros } from "../../model/time";
import type { Placement } from "../../model/upload";
import { readJournalMarker } from "../../parse/log/formats/journal";
import { Clock, type LineHead } from "../../parse/log/line-head";
import { KindGuess } from "./kind-guess";
import { type RawSource, Share } from "./share";
import { YearVotes } from "./year-votes";

/** What a log file turned out to hold. */
export interface LogFacts {
  /** By content; the placement's kind, where it has one, comes first. */
  kind: SourceKind;
  /** It reads like what `oc get` or `oc describe` prints, though it has no times. */
  toolOutput: boolean;
  /** From journal headers: the latest end, in local time held as UTC, and its zone. */
  journalEnd: Micros | null;
  journalOffsetMinutes: number | null;
  /** The time of a line that states no year, going by the full dates in messages. */
  datedByMessages: Micros | null;
  sources: RawSource[];
}

const DUMP_SECTION = /^==== (START|END) logs for container (\S+) of pod ([^\s/]+)\/(\S+) ====$/;
/** A file that seems to have more hosts than any cluster is not a journal. */
const MOST_SHARES = 5000;

/** Decides whose line each line of a file is: merged journals mix hosts, and a cluster-info dump mixes containers. */
export class Shares {
  current: Share;
  private readonly byKey = new Map<string, Share>();
  private readonly placedKind: SourceKind | undefined;
  private readonly splitsByHost: boolean;
  private host: Buffer = Buffer.alloc(0);
  private readonly guess: KindGuess;
  private readonly years: YearVotes | null;
  private readonly facts: Pick<LogFacts, "journalEnd" | "journalOffsetMinutes"> = {
    journalEnd: null,
    journalOffsetMinutes: null,
  };

  constructor(
    private readonly path: string,
    placement: Placement,
  ) {
    this.placedKind = placement.source?.kind;
    this.guess = new KindGuess(path);
    // A gather states its own date.
    this.years = placement.layout === "must-gather" ? null : new YearVotes();
    // A host's own folder decides the node, even where hosts share a name.
    this.splitsByHost = !placement.source?.node && (this.placedKind ?? "journal") !== "container";
    this.current = this.share("", {});
  }

  /** Moves `current` to the line's share. True for a marker, which is no log line. */
  enter(bytes: Buffer, start: number, end: number, head: LineHead): boolean {
    if (head.clock === Clock.yearless) this.years?.see(bytes, end, head);
    if (head.envelope === "journal") {
      this.guess.settle("journal");
      if (this.splitsByHost && !this.isSameHost(bytes, head)) this.enterHost(bytes, head);
      return false;
    }
    if (head.envelope === "pod" || head.envelope === "audit-host") {
      this.guess.settle(head.envelope === "audit-host" ? "audit" : "log");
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
    if (this.placedKind === undefined || this.placedKind === "log") this.guess.see(bytes, start, end, head);
    return false;
  }

  enterSource(identity: Partial<SourceIdentity>): void {
    this.current = this.share(Object.values(identity).join("/"), identity);
    this.host = Buffer.alloc(0);
    this.guess.toolOutput = true;
  }

  finish(): LogFacts {
    const sources = [...this.byKey.values()].map((share) => share.source).filter((source) => source.parts.length > 0);
    const { kind, toolOutput } = this.guess;
    return { ...this.facts, kind, toolOutput, datedByMessages: this.years?.time ?? null, sources };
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
    this.current = this.share(
      name,
      head.envelope === "pod" ? { kind: "container", pod, container } : name ? { node: name } : {},
    );
    this.host = Buffer.from(name);
  }

  private readMarker(line: string): boolean {
    const section = DUMP_SECTION.exec(line);
    if (section) {
      this.guess.settle("log");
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

  private share(key: string, identity: Partial<SourceIdentity>): Share {
    let share = this.byKey.get(this.byKey.size < MOST_SHARES || this.byKey.has(key) ? key : "");
    if (!share) {
      share = new Share(this.path, key, identity);
      this.byKey.set(key, share);
    }
    return share;
  }
}
