import { Scenario } from "../../../scenario";

export const LONG_LINE = 300_000;

function auditLine(second: number, user: string, verb: string, resource: string, code: number) {
  const time = `2025-03-04T10:00:${String(second).padStart(2, "0")}.000000Z`;
  return JSON.stringify({
    kind: "Event",
    apiVersion: "audit.k8s.io/v1",
    level: "Metadata",
    auditID: `id-${second}`,
    stage: "ResponseComplete",
    requestURI: `/api/v1/${resource}`,
    verb,
    user: { username: user },
    objectRef: { resource },
    responseStatus: { code },
    requestReceivedTimestamp: time,
    stageTimestamp: time,
  });
}

/** Three nodes with journals and one without, tied times, a stack trace, a long line, an audit log and a pasted table. */
export function busyCluster() {
  const cluster = new Scenario();
  for (const name of ["master-0.example.com", "master-1.example.com", "master-2.example.com"]) {
    cluster.node(name).journal("kubelet").repeat(0, 90, 10, "SyncLoop (PLEG): event", "info");
  }
  cluster.node("worker-0.example.com");
  for (let pod = 0; pod < 12; pod++) {
    cluster
      .node("master-1.example.com")
      .journal("kubelet")
      .error(30 + pod, `Netplugin failed for pod cart-${pod} (a+b)`);
  }
  const cart = cluster.pod("shop", "cart-1", { node: "master-0.example.com" }).container("cart").log;
  cart.repeat(0, 90, 10, "tick", "info").warning(41, "slow 🐢 reply from Ölberg");
  cart.fatal(95, "cannot continue").raw(95.001, "goroutine 1 [running]:\n\t/src/main.go:12");
  cart.info(96, `${"x ".repeat(LONG_LINE / 2)}needle in the end`);
  const audit = [
    auditLine(5, "alice", "delete", "pods", 200),
    auditLine(6, "bob", "get", "pods", 403),
    auditLine(7, "bob", "list", "nodes", 200),
  ];
  cluster.file("audit_logs/kube-apiserver/master-0.example.com-audit.log", `${audit.join("\n")}\n`);
  return { ...cluster.mustGather("gather"), "notes.txt": "NAME  READY\ncart-1  netplugin failed\n" };
}
