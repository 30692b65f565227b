import { textAt } from "../../../../model/json";
import { MINUTE } from "../../../../model/time";
import { evidenceAt } from "../../../../parse/locate";
import { conditionsOf } from "../../../facts";
import { nodeRef } from "../../cluster";
import { run } from "../../commands";
import type { SignalRule } from "../../signal";
import { on } from "../../wording";

export const certificateRequestsPending: SignalRule = {
  id: "certificate-requests-pending",
  name: "Certificate requests pending",
  layer: "host",
  impact: "fault",
  describe: (s) =>
    `${s.count > 1 ? `${s.count} certificate requests await` : "a certificate request awaits"} approval${on(s)}`,
  meaning:
    "A kubelet cannot join, or serve logs, until its request is approved. Only nodes that a Machine describes are approved automatically.",
  *read(cluster) {
    for (const request of cluster.snapshot.ofKind("certificates.k8s.io", "CertificateSigningRequest")) {
      const { body, created, name } = request;
      if (!body.spec || conditionsOf(request).length > 0 || cluster.age(created) < 10 * MINUTE) continue;
      const node = cluster.nodeName(/^system:node:(.+)/.exec(textAt(body, "spec", "username") ?? "")?.[1]);
      yield {
        object: node ? nodeRef(node) : null,
        node,
        start: created,
        end: null,
        ongoing: true,
        message: name,
        evidence: () => [evidenceAt(request.origin)],
      };
    }
  },
  effects: [
    {
      effect: ["certificate-invalid"],
      via: "same-node",
      timing: "while",
      confidence: "high",
      when: (_, { details }) => details.kubelet !== undefined,
    },
  ],
  sameCause: () => "",
  advice: [
    "Check that each pending request comes from a node of this cluster, then approve it with `oc adm certificate approve`.",
  ],
  commands: () => [run("List certificate requests")`oc get csr`],
};
