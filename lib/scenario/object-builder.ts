import { createHash } from "node:crypto";
import type { ObjectRef } from "../model/contract";
import { isObject, type Json, type JsonObject, listAt, textAt } from "../model/json";
import type { At, Clock } from "./clock";

export interface Detail {
  reason?: string;
  message?: string;
}

export interface EventDetail {
  type?: "Normal" | "Warning";
  /** The last occurrence of a repeated event. */
  last?: At;
  count?: number;
  node?: string;
  container?: string;
  reporter?: string;
}

/** What every builder of one scenario shares. */
export interface Stage {
  clock: Clock;
  /** Makes UIDs differ between scenarios. */
  seed: string;
  events: JsonObject[];
}

/** The same text always gives the same UID, so a scenario's files never vary. */
export function uidOf(text: string): string {
  const hex = createHash("sha256").update(text).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** Any Kubernetes object. */
export class ObjectBuilder {
  readonly body: JsonObject;
  readonly uid: string;

  constructor(
    protected readonly stage: Stage,
    readonly apiVersion: string,
    readonly ref: ObjectRef,
  ) {
    const { kind, name, namespace } = ref;
    this.uid = uidOf(`${stage.seed}/${kind}/${namespace}/${name}`);
    const metadata = { name, namespace: namespace ?? undefined, uid: this.uid, resourceVersion: "1000" };
    this.body = { apiVersion, kind, metadata: { ...metadata, creationTimestamp: stage.clock.field(0) } };
  }

  get name(): string {
    return this.ref.name;
  }

  /** Merges fields into the object. Lists are replaced whole. */
  set(fields: JsonObject): this {
    merge(this.body, fields);
    return this;
  }

  created(at: At): this {
    return this.set({ metadata: { creationTimestamp: this.stage.clock.field(at) } });
  }

  labels(labels: Record<string, string>): this {
    return this.set({ metadata: { labels } });
  }

  ownedBy(owner: ObjectBuilder): this {
    const reference = { apiVersion: owner.apiVersion, kind: owner.ref.kind, name: owner.name, uid: owner.uid };
    return this.set({ metadata: { ownerReferences: [{ ...reference, controller: true }] } });
  }

  /** Sets a condition, replacing any of the same type. */
  condition(type: string, status: boolean | "Unknown", since: At, detail: Detail = {}): this {
    const others = listAt(this.body, "status", "conditions").filter((other) => textAt(other, "type") !== type);
    const text = status === "Unknown" ? status : status ? "True" : "False";
    const condition = { type, status: text, lastTransitionTime: this.stage.clock.field(since), ...detail };
    return this.set({ status: { conditions: [...(others as Json[]), condition] } });
  }

  /** An event about this object. */
  event(at: At, reason: string, message: string, detail: EventDetail = {}): this {
    const { clock, events, seed } = this.stage;
    const uid = uidOf(`${seed}/event/${events.length}`);
    const node = detail.node ?? (this.ref.kind === "Node" ? this.name : textAt(this.body, "spec", "nodeName"));
    events.push({
      apiVersion: "v1",
      kind: "Event",
      metadata: {
        name: `${this.name}.${uid.slice(-12)}`,
        namespace: this.ref.namespace ?? "default",
        uid,
        creationTimestamp: clock.field(at),
      },
      involvedObject: {
        ...this.ref,
        namespace: this.ref.namespace ?? undefined,
        apiVersion: this.apiVersion,
        fieldPath: detail.container && `spec.containers{${detail.container}}`,
      },
      reason,
      message,
      type: detail.type ?? "Normal",
      count: detail.count ?? 1,
      firstTimestamp: clock.field(at),
      lastTimestamp: clock.field(detail.last ?? at),
      source: { component: detail.reporter ?? (node ? "kubelet" : "controller"), host: node ?? undefined },
    });
    return this;
  }

  /** An event of type Warning about this object. */
  warning(at: At, reason: string, message: string, detail: EventDetail = {}): this {
    return this.event(at, reason, message, { type: "Warning", ...detail });
  }

  /** The object as it is written to a file. */
  toJson(): JsonObject {
    return this.body;
  }
}

function merge(target: JsonObject, fields: JsonObject): void {
  for (const [key, value] of Object.entries(fields)) {
    const existing = target[key];
    if (isObject(existing) && isObject(value)) merge(existing, value);
    else target[key] = structuredClone(value);
  }
}
