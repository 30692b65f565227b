import { type Cluster, COLLECTED_MS, HOUR_MS, WORDS } from "./cluster";
import type { Random } from "./random";

const VERBS = "get get get list watch update patch create delete".split(" ");
const RESOURCES = "leases configmaps pods secrets endpoints serviceaccounts deployments".split(" ");
const CODES = [200, 200, 200, 200, 201, 404, 409, 403, 429, 500];
const TYPICAL_ENTRY_BYTES = 1000;

export function auditUser(word: string): string {
  return `system:serviceaccount:openshift-${word}:${word}-operator`;
}

/** About `bytes` of an API server's audit log at the Metadata level, over the three hours before collection. */
export function* auditLines(random: Random, cluster: Cluster, bytes: number): Generator<string> {
  const step = (3 * HOUR_MS * TYPICAL_ENTRY_BYTES) / bytes;
  const stamp = (ms: number): string => `${new Date(ms).toISOString().slice(0, 23)}${100 + random.below(900)}Z`;
  const callers = WORDS.map((word) => {
    const groups = `"groups":["system:serviceaccounts","system:serviceaccounts:openshift-${word}","system:authenticated"]`;
    const user = `"user":{"username":"${auditUser(word)}","uid":"${random.uid()}",${groups}}`;
    const agent = `"userAgent":"${word}-operator/v0.0.0 (linux/amd64) kubernetes/$Format"`;
    return { word, who: `${user},"sourceIPs":["${random.pick(cluster.pods).address}"],${agent}` };
  });
  for (let written = 0, ms = COLLECTED_MS - 3 * HOUR_MS; written < bytes; ) {
    ms = Math.min(ms + 2 * step * random.fraction(), COLLECTED_MS);
    const { word, who } = random.favourite(callers);
    const { namespace, workload } = random.favourite(cluster.pods);
    const resource = random.favourite(RESOURCES);
    const line =
      `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"${random.uid()}","stage":"ResponseComplete",` +
      `"requestURI":"/api/v1/namespaces/${namespace}/${resource}/${workload}","verb":"${random.pick(VERBS)}",${who},` +
      `"objectRef":{"resource":"${resource}","namespace":"${namespace}","name":"${workload}","apiVersion":"v1"},` +
      `"responseStatus":{"metadata":{},"code":${random.favourite(CODES)}},` +
      `"requestReceivedTimestamp":"${stamp(ms - 1 - random.below(20))}","stageTimestamp":"${stamp(ms)}",` +
      `"annotations":{"authorization.k8s.io/decision":"allow","authorization.k8s.io/reason":"RBAC: allowed by ` +
      `ClusterRoleBinding \\"${word}-operator\\" of ClusterRole \\"${word}\\" to ServiceAccount \\"${word}-operator/openshift-${word}\\""}}\n`;
    written += line.length;
    yield line;
  }
}
