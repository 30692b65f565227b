import type { Confidence, Evidence, ObjectRef } from "../../../model/contract";
import type { PeerComparison } from "../../../model/findings";
import type { LogRun, LogSource } from "../../../model/logs";
import type { Duration, Micros } from "../../../model/time";
import type { Change } from "../../changes";
import type { Reading } from "../../errors";
import type { Cluster } from "./cluster";
import type { Durations } from "./durations";

/**
 * What a signal means for the cluster. An ongoing "outage" makes its finding critical and an ongoing "fault" a warning;
 * a "notice" is reported for information; "none" is shown only within another signal's chain, or as context.
 */
export type Impact = "outage" | "fault" | "notice" | "none";

/** Where in the stack a signal lies. Of two equally sure causes, the higher is the nearer one. */
export const LAYERS = ["host", "service", "node", "pod", "workload", "operator", "cluster"] as const;

/** One message, wherever it was found. Signatures are matched against these. */
export interface Observation {
  /** "status" is what an object says of itself: a condition, a waiting reason, a container's last words. */
  channel: "log" | "event" | "status";
  text: string;
  reason: string | null;
  speaker: ObjectRef | null;
  node: string | null;
  start: Micros | null;
  end: Micros | null;
  count: number;
  /** Absent when only its last time can tell. */
  ongoing?: boolean;
  source?: LogSource;
  dating?: Dating;
  /** For a source whose clock is in an unknown zone, and which therefore has no `start`. */
  localTime?: Micros | null;
  evidence(words?: string | RegExp): Evidence;
}

/** A message that is much newer than the state that it explains, such as the last words of a crash loop. */
export interface Dating {
  saidAt: Micros;
  /** The line that dates the state. */
  evidence(): Evidence;
}

export type Details = Record<string, string>;

/** One wording of a fact. It needs `words` or `reason`; with both, both must hold. */
export interface Signature {
  /** An ASCII literal, in lower case. Ingest sets aside every log line that holds it, so the rarer the better. */
  words?: string;
  /** The reason of an event, a condition or a container state. */
  reason?: string;
  /** Must match as well. Named groups become details; those named `node`, `pod` and `namespace` place the signal. */
  pattern?: RegExp;
  unless?: RegExp;
  /** Leave out to read every channel. */
  in?: readonly Observation["channel"][];
  when?(observation: Observation, details: Details, cluster: Cluster): boolean;
  /** Details that take more than a pattern to work out. They may place the signal, as named groups do. */
  derive?(observation: Observation, details: Details, cluster: Cluster): Details;
  /** Details that the wording itself implies. */
  details?: Details;
}

/** One occurrence of a fact. Sightings of one rule and object that lie close in time become one signal. */
export interface Sighting {
  object: ObjectRef | null;
  node: string | null;
  start: Micros | null;
  end: Micros | null;
  ongoing?: boolean;
  count?: number;
  /** Where it was seen, if not in an object's status. */
  channel?: Observation["channel"];
  /** The source's own words. */
  message: string;
  evidence(): Evidence[];
  details?: Details;
  /** Overrides the rule's. */
  impact?: Impact;
  /** The impact once a lasting fault is linked to it as its cause. Without one, the signal is not shown at all. */
  impactIfCaused?: Impact;
  /** What the object itself says went wrong. Any rule that matches one of these becomes a candidate cause. */
  quotes?: Observation[];
  /** Objects that it is known to concern, beyond those that its message names. */
  names?: ObjectRef[];
  /** The stretch in which the cause must have acted, when that is not the onset: a run's last minutes. */
  exposure?: { start: Micros; end: Micros };
  dating?: Dating;
  /** By how much it shows the nodes' clocks to differ. */
  clockError?: Duration;
  gap?: { start: Micros; end: Micros };
  failedAt?: Micros | null;
  localTime?: Micros | null;
  /** Over, but still there for anyone to see and ask about, like a pod left in Error. */
  lingers?: boolean;
  peers?: PeerComparison;
}

/** Another cause that would fit. */
export interface Rival {
  cause: string;
  /** What would tell the two apart. */
  test: string;
}

export interface Signal extends Sighting {
  rule: SignalRule;
  ongoing: boolean;
  count: number;
  details: Details;
  impact: Impact;
  names: ObjectRef[];
  /** The rule's id and traits, and the ids of the symptoms that the object itself reports. Links select by these. */
  tags: Set<string>;
  /** The objects, by `refKey`, whose own status or last words report it. */
  quotedBy: Set<string>;
  /** For a rule with `timed`: all that were reported while it lasted, however short. */
  durations?: Durations;
  /** The most telling error among its own words. */
  error?: Reading;
  /** A state that holds, but has not yet lasted long enough to be a fault. */
  young?: boolean;
  /** How sure it is that this is a cause, where its rule and its error do not say. */
  certainty?: Confidence;
  rival?: Rival;
  /** For a root: the edit that came just before it. */
  change?: Change;
  /** The cure, where it is one command. */
  command?: Command | null;
}

export type RelationName =
  | "same-node"
  | "same-object"
  | "quoted"
  | "effect-names-cause"
  | "effect-names-node"
  | "cause-names-effect"
  | "owner"
  | "same-workload"
  | "operator-namespace"
  | "named-operator-namespace"
  | "dialled-host"
  | "cluster";

/** "A can cause B when they are related so, and meet in time so". */
export interface LinkRule {
  /** Tags: a signal with any of them qualifies. "*" is any signal. */
  cause: readonly string[];
  effect: readonly string[];
  via: RelationName;
  /**
   * "onset": the effect began while the cause held. "run": the effect's exposure overlaps the cause.
   * "while": the two overlap at all, for conditions, whose message may be much newer than their transition.
   */
  timing: "onset" | "run" | "while";
  /** Holds between two states even where neither has a time, as in a pasted table. */
  untimed?: boolean;
  /** How long after the cause ended the effect may still begin. */
  lag?: Duration;
  /** How long before its first trace the cause may already have acted. */
  lead?: Duration;
  confidence: Confidence;
  /** The mechanism, where the relation does not make it plain. */
  because?: string;
  /** Why the cause's first trace can be a little later than the effect's start. Said only when it is. */
  lateBecause?: string;
  when?(cause: Signal, effect: Signal, cluster: Cluster): boolean;
}

export interface Command {
  purpose: string;
  command: string;
  /** Whether the archive already holds what it would print. */
  held?(cluster: Cluster): boolean;
}

/** A failure pattern: how to see it, what it means, what it is linked to and what to do about it. */
export interface SignalRule {
  /** Public: it appears in findings' ids and links. */
  id: string;
  /** A few words, for a diagram's box. */
  name: string;
  /** Takes the name's place where one signal can be called something more exact. */
  label?(signal: Signal): string;
  /** What its objects are called when several are counted. "pod" unless given. */
  noun?: string;
  layer: (typeof LAYERS)[number];
  impact: Impact;
  /** Further tags, through which the signal takes part in other rules' links. */
  traits?: readonly string[];
  /** A clause that can follow "because": "pod x cannot pull its image". */
  describe(signal: Signal, cluster: Cluster): string;
  /** What this means, in a sentence or two. */
  meaning: string;

  signatures?: readonly Signature[];
  /** What a matched message is about: whoever said it (the default), the node or pod concerned, or the cluster. */
  about?: "speaker" | "node" | "pod" | "cluster";
  /** Sightings that take more than one message to see. `lines` hold the rule's `logFragments`, by source and line. */
  read?(cluster: Cluster, lines: readonly LogRun[]): Iterable<Sighting> | Promise<Iterable<Sighting>>;
  /** ASCII literals in lower case, for the lines that `read` needs. */
  logFragments?: readonly string[];
  /** Details that tell two signals about one object apart. */
  distinctBy?: readonly string[];
  /** Details to take from the latest sighting rather than the first. */
  latest?: readonly string[];
  /** A silence this long ends an episode. Ten minutes unless given. */
  pause?: Duration;
  /** For messages that say how long something took. One under `least` counts in `durations`, and is no sighting. */
  timed?: { took(details: Details): Duration | null; least: Duration };
  /** Corrects a finished signal. Returning false discards it. */
  refine?(signal: Signal, cluster: Cluster): boolean | undefined;
  /** A way of failing rather than a cause: in an object's own words, it becomes a tag of that object's signal. */
  symptom?: boolean;
  /** Says only that the object is unwell, and so gives way to any other rule that says how. */
  fallback?: boolean;
  /** Leaves what it quotes to any rule that knows those words. */
  residual?: boolean;
  /** Its clause does not say why, so its error belongs in the title. Implied by `evidenceEnds`. */
  quotesError?: boolean;
  /** Named in the title when it lies between the root and the symptom. */
  pivotal?: boolean;
  /** Rules whose signals about the same object and time say less, and are dropped. */
  replaces?: readonly string[];

  causes?: readonly Omit<LinkRule, "effect">[];
  effects?: readonly Omit<LinkRule, "cause">[];

  /** Signals with the same answer are one problem wherever they appear. By default, those of one workload are. */
  sameCause?(signal: Signal, cluster: Cluster): string | null;
  /** What to look for next when a chain starts here. Leave out when the signal is an answer in itself. */
  evidenceEnds?: string | ((signal: Signal, cluster: Cluster) => string);
  /** Shown beside a finding that starts on the same node soon after it. */
  context?: boolean;
  advice: readonly string[] | ((signal: Signal, cluster: Cluster) => readonly string[]);
  /** What to do about this once its cause is mended. */
  recovery?: readonly string[];
  recoveryCommands?(signal: Signal): (Command | null)[];
  /** `effect` is the next signal on the way to the symptom. */
  commands?(signal: Signal, effect?: Signal): (Command | null)[];
}
