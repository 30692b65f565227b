// Tells a probe that is set wrongly from a program that is unwell.
import { listAt, numberAt, textAt, valueAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import { SECOND } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { containersOf } from "../../facts";
import { type ContainerSpec, containerSpecs } from "../../graph/needs";
import type { Signal } from "../signals/signal";
import { listed } from "../signals/wording";
import { type Flaw, probeWrong } from "./flaw";
import { type Inquiry, leadsTo, type Tracer } from "./inquiry";
import { listensElsewhere } from "./listening";
import { declaredPorts } from "./services";

const HANDLERS = ["httpGet", "tcpSocket", "grpc", "exec"];
const NO_SUCH_PAGE = /statuscode: (40[0-5])/;

type Fault = Pick<Flaw, "advice" | "certainty" | "rival"> & { does: string; part: string[] };

export const traceProbe: Tracer = (signal, inquiry) => {
  const pod = inquiry.pod(signal);
  const type = signal.details.probe?.toLowerCase();
  if (!pod || !signal.tags.has("probe-failing") || !type) return [];
  const probed = containerSpecs(pod).filter(({ spec }) => valueAt(spec, `${type}Probe`));
  const troubled = containersOf(pod).filter(({ ready, restarts }) => !ready || restarts > 0);
  const container = probed.find(({ name }) => troubled.some((one) => one.name === name)) ?? probed[0];
  const fault = container && faultOf(signal, type, container, pod, inquiry);
  const refused = signal.error?.kind?.id === "refused" && !hasCrashed(signal, pod, container?.name);
  // A probe that asks an undeclared port is itself what is wrong.
  const deaf =
    refused && fault?.part.at(-1) !== "port" ? listensElsewhere(pod, signal.error?.fields.port ?? null, inquiry) : null;
  if (deaf) return leadsTo([inquiry.found(deaf)], "high", "the probe is refused on that port");
  if (!container || !fault) {
    const answered = /statuscode: 5/.test(signal.message);
    const logged = inquiry.about(pod, "lasting-error").filter(({ error }) => error?.kind || !signal.error?.kind);
    return leadsTo(logged, answered ? "high" : "medium", "the pod logs this error while the probe fails");
  }
  const owner = inquiry.owner(pod);
  const { does, part, ...rest } = fault;
  const cause = inquiry.found({
    rule: probeWrong,
    object: owner,
    clause: `the ${type} probe of ${owner.name} ${does}`,
    evidence: [evidenceAt(pod.origin, [...container.field, `${type}Probe`, ...part]), ...signal.evidence().slice(0, 1)],
    ...rest,
  });
  return leadsTo([cause], "high", "it is that probe");
};

/** It ended by itself, and not because a probe had it killed. */
function hasCrashed({ details }: Signal, pod: Resource, name: string | undefined): boolean {
  const run = containersOf(pod).find((one) => one.name === name)?.previous;
  return ![0, 137, 143].includes(run?.exitCode ?? 0) && !details.killed;
}

function faultOf(
  signal: Signal,
  type: string,
  { name, spec }: ContainerSpec,
  pod: Resource,
  inquiry: Inquiry,
): Fault | null {
  const probe = valueAt(spec, `${type}Probe`);
  const handler = HANDLERS.find((one) => valueAt(probe, one)) ?? "exec";
  const [port, path] = [textAt(probe, handler, "port"), textAt(probe, handler, "path") ?? "/"];
  const error = signal.error?.kind?.id;
  const own = listAt(spec, "ports").flatMap((one) => textAt(one, "containerPort") ?? []);
  const status = containersOf(pod).find((one) => one.name === name);
  // A program that fails by itself answers no probe, however that is set.
  const complains = inquiry
    .about(pod, "lasting-error", "pod-failure")
    .some((other) => other.error?.kind && other.error.kind.nature !== "passing");
  const code = NO_SUCH_PAGE.exec(signal.message)?.[1];
  if (error === "wrong-protocol") {
    const scheme = handler === "httpGet" ? (textAt(probe, handler, "scheme") ?? "HTTP") : handler;
    return {
      does: `uses the wrong protocol: it speaks ${scheme} to port ${port}, which answers in another`,
      advice: "Make the probe speak what the port serves: gRPC, HTTP, HTTPS or plain TCP.",
      part: [handler, "port"],
    };
  }
  if (code)
    return {
      does: `asks for the path ${path}, and gets ${code}`,
      advice: "Point the probe at a path that the program serves without signing in.",
      part: [handler, "path"],
      certainty: "medium",
    };
  if (error === "no-such-program")
    return {
      does: `runs ${signal.error?.fields.program}, which its image lacks`,
      advice: "Correct the probe's command.",
      part: [handler],
    };
  if (complains || /statuscode/.test(signal.message) || hasCrashed(signal, pod, name)) return null;
  // Most clients print no names of ports in a description.
  const unprinted = pod.partial && Number.isNaN(Number(port));
  // A sidecar's injector points probes at a port of its own.
  if (port && !unprinted && own.length > 0 && !declaredPorts(pod).includes(port) && !path.startsWith("/app-health/")) {
    const shared = ["liveness", "readiness", "startup"].some(
      (other) => other !== type && HANDLERS.some((one) => textAt(spec, `${other}Probe`, one, "port") === port),
    );
    const does = `asks port ${port}, but the container has only port ${listed(own, 4)}`;
    return {
      does,
      advice: "Point the probe at the port on which the program listens.",
      part: [handler, "port"],
      certainty: shared ? "medium" : "high",
    };
  }
  const run = status?.previous;
  if (type === "readiness" || !run || run.start === null || run.end === null || run.reason === "OOMKilled") return null;
  const [delay, period, failures] = [
    numberAt(probe, "initialDelaySeconds") ?? 0,
    numberAt(probe, "periodSeconds") ?? 10,
    numberAt(probe, "failureThreshold") ?? 3,
  ];
  const patience = delay + period * failures;
  const grace = numberAt(pod.body, "spec", "terminationGracePeriodSeconds") ?? 30;
  if (run.end - run.start > (patience + period + grace) * SECOND || signal.error?.kind?.blames !== "path") return null;
  return {
    does: `kills it before it listens on port ${port}: it allows only ${patience} s for a start (initial delay ${delay} s)`,
    advice: "Give it longer to start: add a startup probe, or raise initialDelaySeconds and failureThreshold.",
    part: [],
    certainty: "medium",
    rival: {
      cause: "The program hangs as it starts, or listens on another port",
      test: "Without the probe, a slow program becomes ready in the end, and a hung one does not.",
    },
  };
}
