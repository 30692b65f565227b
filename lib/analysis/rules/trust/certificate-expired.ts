import { listAt, objectAt, textAt } from "../../../model/json";
import { type Resource, refKey, refOf } from "../../../model/resources";
import type { Snapshot } from "../../../model/snapshot";
import { parseTime } from "../../../model/time";
import { certificatesOf } from "../../checks/certificates";
import { holdingsOf } from "../../checks/find-certificates";
import { run } from "../../diagnosis/signals/commands";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { needsOf } from "../../graph/needs";

/** What serves a Secret's certificate. One that nothing uses harms nothing, and is left to the checks. */
async function userOf(secret: Resource, snapshot: Snapshot): Promise<Resource | undefined> {
  const { ofKind } = snapshot;
  const names = (holder: unknown, ...path: string[]): boolean => textAt(holder, ...path) === secret.name;
  const configured = {
    "openshift-ingress": ofKind("operator.openshift.io", "IngressController").find(({ body }) =>
      names(body, "spec", "defaultCertificate", "name"),
    ),
    "openshift-config": ofKind("config.openshift.io", "APIServer").find(({ body }) =>
      listAt(body, "spec", "servingCerts", "namedCertificates").some((one) => names(one, "servingCertificate", "name")),
    ),
  }[secret.namespace ?? ""];
  const running = ofKind("", "Pod").filter(({ body }) => textAt(body, "status", "phase") === "Running");
  const near = [...running, ...ofKind("networking.k8s.io", "Ingress")].filter(
    ({ namespace }) => namespace === secret.namespace,
  );
  return (
    configured ??
    (await snapshot.whole(near)).find((one) => needsOf(one).some(({ to }) => refKey(to) === refKey(secret)))
  );
}

export const certificateExpired: SignalRule = {
  id: "certificate-expired",
  name: "Certificate expired",
  layer: "host",
  impact: "fault",
  describe: ({ object, details }) => `the certificate in ${object?.kind} ${object?.name} expired at ${details.limit}`,
  meaning: "Every client that checks it refuses the connection.",
  async read({ snapshot }) {
    const secrets = snapshot.ofKind("", "Secret").filter(({ body }) => "tls.crt" in objectAt(body, "data"));
    const routes = snapshot
      .ofKind("route.openshift.io", "Route")
      .filter(({ body }) => textAt(body, "spec", "tls", "termination"));
    const sightings: Sighting[] = [];
    for (const holding of holdingsOf(await snapshot.whole([...secrets, ...routes]))) {
      const { resource } = holding;
      const expired = certificatesOf([holding], snapshot.collectedAt).find(({ status }) => status === "failed");
      const user = expired && (resource.kind === "Route" ? resource : await userOf(resource, snapshot));
      if (!expired || !user) continue;
      const { subject, notAfter, evidence } = expired;
      sightings.push({
        object: refOf(resource),
        node: null,
        start: parseTime(notAfter),
        end: null,
        ongoing: true,
        message: `${user.kind} ${user.name} uses the certificate of ${subject}`,
        details: { limit: notAfter },
        evidence: () => [evidence],
      });
    }
    return sightings;
  },
  effects: [
    {
      effect: ["certificate-invalid"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the error quotes the moment at which this certificate expired",
      when: (cause, effect) => cause.details.limit === effect.details.limit,
    },
  ],
  sameCause: ({ details }) => details.limit ?? "",
  advice: ["Replace the certificate. If an operator or cert-manager should have renewed it, find out why it did not."],
  commands: ({ object }) => [
    run(
      "See its annotations, which name any renewer",
    )`oc describe ${object?.kind.toLowerCase()} ${object?.name} -n ${object?.namespace}`,
  ],
};
