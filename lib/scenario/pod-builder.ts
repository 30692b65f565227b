import { type JsonObject, listAt, textAt } from "../model/json";
import type { At } from "./clock";
import { LogBuilder } from "./log-builder";
import { ObjectBuilder, type Stage } from "./object-builder";

export interface Exit {
  from: At;
  to: At;
  exitCode?: number;
  reason?: string;
  /** The termination message. */
  message?: string;
}

/** A container that has run since the pod started, until a method says otherwise. */
export class ContainerBuilder {
  readonly log: LogBuilder;
  readonly previousLog: LogBuilder;
  readonly status: JsonObject;
  /** Beside its name and image: ports, env, probes, resources. */
  readonly spec: JsonObject = {};

  constructor(
    private readonly stage: Stage,
    readonly pod: PodBuilder,
    readonly name: string,
    readonly init: boolean,
  ) {
    this.log = new LogBuilder(stage.clock);
    this.previousLog = new LogBuilder(stage.clock);
    this.status = { name, image: `registry.example.com/${name}:latest`, restartCount: 0, lastState: {} };
    this.running(pod.started);
  }

  with(spec: JsonObject): this {
    Object.assign(this.spec, spec);
    return this;
  }

  running(since: At): this {
    return this.update({ ready: true, state: { running: { startedAt: this.stage.clock.field(since) } } });
  }

  /** The container ended and was not restarted, which ends its pod. The exit code is 1 unless given. */
  exited(exit: Exit): this {
    const failed = exit.exitCode !== 0;
    if (failed || !this.init) {
      this.pod.set({ status: { phase: failed ? "Failed" : "Succeeded" } });
      this.pod.condition("Ready", false, exit.to, { reason: failed ? "PodFailed" : "PodCompleted" });
    }
    return this.update({ ready: false, state: this.terminated(exit) });
  }

  /** The container ended, and has run again since. */
  restarted(exit: Exit, restarts = 1): this {
    return this.update({ restartCount: restarts, lastState: this.terminated(exit) }).running(exit.to);
  }

  /** `since` is when the pod stopped being ready; `lastExit` is the latest crash. */
  crashLooping(since: At, lastExit: Exit, restarts = 8): this {
    const message = `back-off 5m0s restarting failed container=${this.name} pod=${this.pod.name}`;
    this.pod.condition("Ready", false, since, { reason: "ContainersNotReady" });
    const state = { waiting: { reason: "CrashLoopBackOff", message } };
    return this.update({ ready: false, restartCount: restarts, lastState: this.terminated(lastExit), state });
  }

  /** The container has never started. */
  waiting(reason: string, message?: string): this {
    this.pod.set({ status: { phase: "Pending" } });
    this.pod.condition("Ready", false, this.pod.started, { reason: "ContainersNotReady" });
    return this.update({ ready: false, state: { waiting: { reason, message } } });
  }

  /** Running, but failing its readiness probe. */
  unready(since: At): this {
    this.pod.condition("Ready", false, since, { reason: "ContainersNotReady" });
    return this.update({ ready: false });
  }

  private update(status: JsonObject): this {
    Object.assign(this.status, status);
    return this;
  }

  private terminated({ from, to, exitCode = 1, reason, message }: Exit): JsonObject {
    const { clock } = this.stage;
    const times = { startedAt: clock.field(from), finishedAt: clock.field(to) };
    return { terminated: { ...times, exitCode, reason: reason ?? (exitCode === 0 ? "Completed" : "Error"), message } };
  }
}

export class PodBuilder extends ObjectBuilder {
  readonly containers: ContainerBuilder[] = [];

  constructor(
    stage: Stage,
    namespace: string,
    name: string,
    readonly node: string | null,
    readonly started: At,
  ) {
    super(stage, "v1", { kind: "Pod", namespace, name });
    this.created(started);
    if (node === null) this.set({ status: { phase: "Pending" } });
    else {
      this.set({ spec: { nodeName: node }, status: { phase: "Running", startTime: stage.clock.field(started) } });
      this.condition("PodScheduled", true, started).condition("Ready", true, started);
    }
  }

  /** The container of that name, made on first use. */
  container(name: string, { init = false }: { init?: boolean } = {}): ContainerBuilder {
    let container = this.containers.find((other) => other.name === name);
    if (!container) {
      container = new ContainerBuilder(this.stage, this, name, init);
      this.containers.push(container);
    }
    return container;
  }

  unschedulable(message: string): this {
    return this.condition("PodScheduled", false, this.started, { reason: "Unschedulable", message });
  }

  terminating(since: At, graceSeconds = 30): this {
    const { clock } = this.stage;
    const deadline = (clock.micros(since) - clock.micros(0)) / 1e6 + graceSeconds;
    return this.set({
      metadata: { deletionTimestamp: clock.field(deadline), deletionGracePeriodSeconds: graceSeconds },
    });
  }

  get ready(): boolean {
    return listAt(this.body, "status", "conditions").some(
      (condition) => textAt(condition, "type") === "Ready" && textAt(condition, "status") === "True",
    );
  }

  override toJson(): JsonObject {
    if (this.containers.length === 0) this.container("main");
    for (const [init, list] of [
      [true, "initContainer"],
      [false, "container"],
    ] as const) {
      const chosen = this.containers.filter((container) => container.init === init);
      if (chosen.length === 0) continue;
      this.set({
        spec: { [`${list}s`]: chosen.map(({ name, status, spec }) => ({ name, image: status.image, ...spec })) },
      });
      if (this.node !== null) this.set({ status: { [`${list}Statuses`]: chosen.map(({ status }) => status) } });
    }
    return this.body;
  }
}
