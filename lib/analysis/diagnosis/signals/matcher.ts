import { addTo } from "../../../model/collections";
import type { ObjectRef } from "../../../model/contract";
import { quoteLine } from "../../../model/evidence";
import { literalPattern } from "../../../model/format";
import { type Cluster, nodeRef } from "./cluster";
import { namespacesOf, nodeIn, podIn, podRef } from "./names";
import type { Details, Observation, Sighting, SignalRule, Signature } from "./signal";
import { shortened } from "./wording";

/** Signatures see this much of a message on each side of their words, which bounds the work of every pattern. */
const REACH = 3000;

interface Entry {
  rule: SignalRule;
  signature: Signature;
}

export interface Match {
  rule: SignalRule;
  sighting: Sighting;
}

export function fragmentsOf(rules: readonly SignalRule[]): string[] {
  const inLogs = rules
    .flatMap((rule) => rule.signatures ?? [])
    .filter((signature) => !signature.reason && (signature.in?.includes("log") ?? true));
  return [...new Set(inLogs.flatMap((signature) => signature.words ?? []))];
}

/** Matches every rule's signatures against a message in one pass. */
export class Matcher {
  private readonly byWords = new Map<string, Entry[]>();
  private readonly byReason = new Map<string, Entry[]>();
  private readonly anyWords: RegExp;

  constructor(
    rules: readonly SignalRule[],
    private readonly cluster: Cluster,
  ) {
    for (const rule of rules) {
      for (const signature of rule.signatures ?? []) {
        if (signature.reason) addTo(this.byReason, signature.reason, { rule, signature });
        else if (signature.words) addTo(this.byWords, signature.words, { rule, signature });
      }
    }
    this.anyWords = anyOf([...this.byWords.keys()], "g");
  }

  knowsReason(reason: string | null): boolean {
    return reason !== null && this.byReason.has(reason);
  }

  /** At most one match for each rule. */
  match(observation: Observation): Match[] {
    const lower = observation.text.toLowerCase();
    const entries = [...this.entriesByWords(lower), ...(this.byReason.get(observation.reason ?? "") ?? [])];
    const matches: Match[] = [];
    for (const { rule, signature } of entries) {
      if (matches.some((match) => match.rule === rule)) continue;
      const sighting = this.sight(rule, signature, observation, signature.words ? lower.indexOf(signature.words) : 0);
      if (sighting) matches.push({ rule, sighting });
    }
    return matches;
  }

  private entriesByWords(lower: string): Entry[] {
    const found = new Set<string>();
    const { anyWords } = this;
    anyWords.lastIndex = 0;
    for (let match = anyWords.exec(lower); match; match = anyWords.exec(lower)) {
      found.add(match[0]);
      // One rule's words may begin inside another's.
      anyWords.lastIndex = match.index + 1;
    }
    return [...found].flatMap((words) => this.byWords.get(words) ?? []);
  }

  private sight(rule: SignalRule, signature: Signature, observation: Observation, at: number): Sighting | null {
    if (at < 0 || signature.in?.includes(observation.channel) === false) return null;
    const text = observation.text.slice(Math.max(0, at - REACH), at + REACH);
    const match = signature.pattern?.exec(text);
    if (match === null || signature.unless?.test(text)) return null;
    const details: Details = { ...signature.details };
    for (const name in match?.groups) {
      const value = match.groups[name];
      if (value !== undefined) details[name] = value;
    }
    Object.assign(details, signature.derive?.(observation, details, this.cluster));
    if (signature.when?.(observation, details, this.cluster) === false) return null;
    const words = signature.words && observation.text.slice(at, at + signature.words.length);
    const { start, end, count, channel, ongoing, localTime, dating } = observation;
    const { object, node, names } = this.place(rule, observation, text, details);
    return {
      object,
      node,
      names,
      start,
      end,
      count,
      channel,
      ongoing,
      localTime,
      dating,
      details,
      message: excerpt(observation.text, words) || (observation.reason ?? ""),
      evidence: () => [observation.evidence(words)],
    };
  }

  private place(
    { about = "speaker" }: SignalRule,
    { speaker, node: speakerNode }: Observation,
    text: string,
    details: Details,
  ): { object: ObjectRef | null; node: string | null; names?: ObjectRef[] } {
    if (about === "cluster") return { object: null, node: null };
    if (about === "speaker") return { object: speaker, node: speakerNode };
    const { cluster } = this;
    const namespaces = namespacesOf(speaker, cluster);
    const named = details.pod
      ? podRef(details.pod, details.namespace, cluster, namespaces)
      : podIn(text, cluster, namespaces);
    const pod = named ?? (speaker?.kind === "Pod" ? speaker : null);
    // An operator's pod that relays a message runs on another node than the one that the message is about.
    const relayed = speaker !== null && speaker.kind !== "Node" && speaker.name !== pod?.name;
    const node =
      cluster.nodeName(details.node) ??
      (speaker?.kind === "Node" ? speakerNode : null) ??
      (named ? null : nodeIn(text, cluster)) ??
      cluster.resource(pod)?.node ??
      (relayed ? nodeIn(text, cluster) : speakerNode);
    if (about === "pod") return { object: pod ?? speaker, node };
    return { object: node === null ? speaker : nodeRef(node), node, names: pod ? [pod] : [] };
  }
}

/** A message whole if it is of a readable length, else the part around the words; without them, both its ends. */
export function excerpt(text: string, words?: string): string {
  if (text.length <= 1500) return text.trim();
  return words ? quoteLine(text, words) : shortened(`${text.slice(0, 1500)} ${text.slice(1500).slice(-1500)}`, 1500);
}

/** A pattern for any of these literals, the longest first. */
export function anyOf(literals: readonly string[], flags: string): RegExp {
  const escaped = literals.toSorted((a, b) => b.length - a.length).map(literalPattern);
  return new RegExp(escaped.join("|") || "(?!)", flags);
}
