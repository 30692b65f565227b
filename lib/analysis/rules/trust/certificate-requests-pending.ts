import { groupBy } from "../../../model/collections";
import { textAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import { MINUTE } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { type Cluster, nodeRef } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import type { Sighting, Signal, SignalRule } from "../../diagnosis/signals/signal";
import { on } from "../../diagnosis/signals/wording";
import { conditionsOf } from "../../facts";

const NODE_USER = "system:node:";
const PURPOSES: Record<string, string> = {
  "kubernetes.io/kube-apiserver-client-kubelet": "client",
  "kubernetes.io/kubelet-serving": "serving",
};

export const certificateRequestsPending: SignalRule = {
  id: "certificate-requests-pending",
  name: "Certificate requests pending",
  layer: "host",
  impact: "fault",
  traits: ["keeps-nodes-out"],
  describe: (s) =>
    `${s.count > 1 ? `${s.count} certificate requests await` : "a certificate request awaits"} approval${on(s)}`,
  meaning:
    "A kubelet cannot report, or serve logs, until its request is approved. Only nodes that a Machine describes are approved automatically, and not once their certificate has expired.",
  read,
  distinctBy: ["purpose"],
  effects: [
    {
      effect: ["kubelet-certificate-missing"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      when: (cause, effect) => effect.ongoing && cause.details.purpose === effect.details.purpose,
    },
    {
      effect: ["node-down"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      because: "its kubelet runs, but has no certificate to report with",
      when: silences,
    },
    {
      effect: ["node-down", "kubelet-certificate-missing"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      untimed: true,
      because: "a kubelet waits for its client certificate, though the archive does not say which",
      when: (cause, effect) => cause.node === null && silences(cause, effect),
    },
  ],
  sameCause: () => "",
  advice: [
    "Check that each pending request comes from a node of this cluster, then approve it. An approved client request is followed by a serving one.",
  ],
  commands: ({ details }) => [
    run("List certificate requests")`oc get csr`,
    run("Once checked, approve it")`oc adm certificate approve ${details.request}`,
  ],
};

function silences({ details }: Signal, effect: Signal): boolean {
  // A table says NotReady of a silent node too.
  const unheard = effect.details.silent !== undefined || effect.message === "" || effect.details.purpose === "client";
  return details.purpose === "client" && effect.ongoing && unheard;
}

function* read(cluster: Cluster): Generator<Sighting> {
  const requests = cluster.snapshot
    .ofKind("certificates.k8s.io", "CertificateSigningRequest")
    .filter(({ body }) => body.spec)
    .map((request) => ({ request, node: cluster.nodeName(requester(request)), purpose: purposeOf(request) }))
    .sort((a, b) => (a.request.created ?? 0) - (b.request.created ?? 0));
  for (const series of groupBy(requests, ({ node, purpose }) => `${node}/${purpose}`).values()) {
    // A kubelet asks again every quarter of an hour, and an answer to any request settles those before it.
    const answered = series.findLastIndex(({ request, node }) => node !== null && conditionsOf(request).length > 0);
    const pending = series.slice(answered + 1).filter(({ request }) => conditionsOf(request).length === 0);
    const [oldest, newest] = [pending[0], pending.at(-1)];
    if (!oldest || !newest || (oldest.request.created !== null && cluster.age(oldest.request.created) < 10 * MINUTE))
      continue;
    const { node, purpose, request } = newest;
    yield {
      object: node ? nodeRef(node) : null,
      node,
      start: oldest.request.created,
      end: null,
      ongoing: true,
      count: pending.length,
      message: request.name,
      details: { purpose, request: request.name },
      evidence: () => [oldest, newest].map((one) => evidenceAt(one.request.origin)),
    };
  }
}

/** Requests had no signer before Kubernetes 1.18. */
function purposeOf({ body }: Resource): string {
  const signer = textAt(body, "spec", "signerName");
  if (signer !== null) return PURPOSES[signer] ?? "other";
  return textAt(body, "spec", "username")?.startsWith(NODE_USER) ? "serving" : "client";
}

/** A kubelet with no certificate asks under a shared account, and only the request's subject names its node. */
function requester({ body }: Resource): string | null {
  const user = textAt(body, "spec", "username") ?? "";
  if (user.startsWith(NODE_USER)) return user.slice(NODE_USER.length);
  const pem = Buffer.from(textAt(body, "spec", "request") ?? "", "base64").toString("latin1");
  const der = Buffer.from(pem.replace(/-----[A-Z ]{1,40}-----/g, ""), "base64");
  const at = der.indexOf(NODE_USER);
  // In DER, a short string follows the byte that holds its length.
  const name = at < 1 ? "" : der.toString("latin1", at + NODE_USER.length, at + (der[at - 1] as number));
  return /^[a-z0-9][a-z0-9.-]*$/.test(name) ? name : null;
}
