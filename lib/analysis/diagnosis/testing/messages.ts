// Messages in the form that components write them, for the tests of more than one folder.

/** A line of etcd 3.4 or later, less its time. */
export function etcdSays(msg: string, fields: Record<string, string> = {}): string {
  return JSON.stringify({ level: "warn", caller: "etcdserver/server.go:1", msg, ...fields });
}

export function slowApply(took: string): string {
  const request = 'key:"/kubernetes.io/health" ';
  return etcdSays("apply request took too long", { took, "expected-duration": "200ms", request });
}

export function leaseError(node: string, error: string): string {
  const url = `https://api-int.prod.example.com:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/${node}?timeout=10s`;
  return `"Failed to update lease" err=${JSON.stringify(`Put "${url}": ${error}`)}`;
}

export function evictionError(namespace: string, pod: string): string {
  return `error when evicting pods/"${pod}" -n "${namespace}" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`;
}

export function webhookError(webhook: string, service: string, namespace: string): string {
  return `Internal error occurred: failed calling webhook "${webhook}": failed to call webhook: Post "https://${service}.${namespace}.svc:443/mutate?timeout=10s": no endpoints available for service "${service}"`;
}

export function expiredError(now: string, side: "before" | "after", limit: string): string {
  return `tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time ${now} is ${side} ${limit}`;
}

export const SLOW_SYNC = etcdSays("slow fdatasync", { took: "2.41s", "expected-duration": "1s" });
export const NO_SPACE = "etcdserver: mvcc: database space exceeded";
export const RENEWAL_FAILED = "failed to renew lease shop/operator-lock: timed out waiting for the condition";
export const PROBE_TIMEOUT =
  'Readiness probe failed: Get "https://10.129.0.14:8443/healthz": context deadline exceeded (Client.Timeout exceeded while awaiting headers)';
export const PLEG = "PLEG is not healthy: pleg was last seen active 3m5.1s ago; threshold is 3m0s";
export const OVS_STALL = "ovs|00412|timeval|WARN|Unreasonably long 21000ms poll interval (4ms user, 12ms system)";
export const ANONYMOUS =
  'k8s.io/client-go/informers/factory.go:150: failed to list *v1.Service: services is forbidden: User "system:anonymous" cannot list resource "services" in API group "" at the cluster scope';
export const CANARY =
  'The "default" ingress controller reports Degraded=True: DegradedConditions: One or more other status conditions indicate a degraded state: CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: Canary route checks for the default ingress controller are failing)';
export const OAUTH_ROUTE =
  'OAuthServerRouteEndpointAccessibleControllerAvailable: Get "https://oauth-openshift.apps.prod.example.com/healthz"';
export const DRIFTED =
  'unexpected on-disk state validating against rendered-worker-5f1c0e7a: content mismatch for file "/etc/chrony.conf"';
export const DISCOVERY =
  "unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request";
