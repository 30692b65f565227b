// Failures that the tests of more than one folder stage. Times are seconds; collection is at NOW.
import type { LogBuilder, PodBuilder, Scenario } from "../../../scenario";
import { etcdSays, evictionError, RENEWAL_FAILED } from "./messages";

export const NOW = 7200;
const MACHINE_CONFIG = "machineconfiguration.openshift.io";

export function etcdLog(cluster: Scenario, node: string): LogBuilder {
  return cluster.pod("openshift-etcd", `etcd-${node}`, { node }).container("etcd").log;
}

/** One election as a member logs it. */
export function election(log: LogBuilder, at: number, term: number, seconds = 1): void {
  log.raw(at, etcdSays(`raft.node: 8e9e05c52164694d lost leader 91bc3c398fb3c146 at term ${term}`));
  log.raw(at + 0.1, etcdSays(`8e9e05c52164694d is starting a new election at term ${term - 1}`));
  log.raw(at + seconds, etcdSays(`raft.node: 8e9e05c52164694d elected leader fd422379fda50e48 at term ${term}`));
}

/** A controller that gave up its lease, exited and was restarted. */
export function losesLease(cluster: Scenario, name: string, node: string, at: number): PodBuilder {
  const pod = cluster.pod(name, `${name}-7d9c8b6f5-x2k4q`, { node });
  const { previousLog } = pod.container("manager").restarted({ from: 0, to: at + 1 });
  previousLog.info(at, RENEWAL_FAILED).fatal(at + 0.5, "leaderelection lost");
  return pod;
}

export function crashLoops(pod: PodBuilder, since: number, lastWords: string): PodBuilder {
  const container = pod.container("main").crashLooping(since, { from: NOW - 100, to: NOW - 90 });
  container.previousLog.fatal(NOW - 90, lastWords);
  return pod;
}

export function setDaemonState(cluster: Scenario, node: string, state: string, reason = ""): void {
  const annotations = { [`${MACHINE_CONFIG}/state`]: state, [`${MACHINE_CONFIG}/reason`]: reason };
  cluster.node(node).set({ metadata: { annotations } });
}

export function machineConfigLog(cluster: Scenario, part: "daemon" | "controller", node: string): LogBuilder {
  const name = `machine-config-${part}`;
  return cluster.pod("openshift-machine-config-operator", `${name}-zq7wn`, { node }).container(name).log;
}

/** The controller tries to drain a node, and a budget keeps one pod there. */
export function drainRefused(cluster: Scenario, node: string, pod: string, from: number, to: number): void {
  const [namespace = "", name = ""] = pod.split("/");
  const log = machineConfigLog(cluster, "controller", "master-0");
  const failure = `Error message from drain: error when evicting pods/"${name}" -n "${namespace}": global timeout reached: 1m30s`;
  log.repeat(from, to, 30, evictionError(namespace, name));
  log.repeat(from + 90, to, 150, `node ${node}: Drain failed. Waiting 1 minute then retrying. ${failure}`, "info");
}

export function certificateRequest(cluster: Scenario, node: string, purpose: "client" | "serving", at: number) {
  const subject = `system:node:${node}`;
  const der = Buffer.from(`0\x0csystem:nodes1\x0c${String.fromCharCode(subject.length)}${subject}0Y0`, "latin1");
  const pem = `-----BEGIN CERTIFICATE REQUEST-----\n${der.toString("base64")}\n-----END CERTIFICATE REQUEST-----\n`;
  const bootstrapper = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
  const spec = {
    request: Buffer.from(pem).toString("base64"),
    signerName: `kubernetes.io/${purpose === "client" ? "kube-apiserver-client-kubelet" : "kubelet-serving"}`,
    username: purpose === "client" ? bootstrapper : subject,
  };
  const name = `csr-${node}-${at}`;
  return cluster.object("certificates.k8s.io/v1", "CertificateSigningRequest", null, name).created(at).set({ spec });
}
