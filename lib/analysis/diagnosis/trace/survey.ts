// Broken edges from which nothing is seen to suffer. Few programs log every call that fails.
import { textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { isPlatform } from "../../facts";
import { isReady } from "../../graph/graph";
import { needsOf } from "../../graph/needs";
import { addressesIn, settingsOf } from "../../graph/settings";
import type { Signal } from "../signals/signal";
import { nameOf } from "../signals/wording";
import { misaddressed } from "./addresses";
import type { Inquiry } from "./inquiry";
import { absence } from "./needs";
import { unserved } from "./services";

/** Finds them, outside the platform's namespaces. One that a Route or Ingress leads to is a fault; others are risks. */
export function survey(inquiry: Inquiry): void {
  const { graph } = inquiry;
  const own = (kind: string): Resource[] => graph.all(kind).filter(({ namespace }) => !isPlatform(namespace));
  const suffered = new Set(inquiry.flaws.values());
  const note = (flaw: Signal, impact: "notice" | "fault", consequence: string): void => {
    if (suffered.has(flaw) || !flaw.tags.has("flaw") || flaw.impact === "fault") return;
    Object.assign(flaw, { impact, certainty: "medium" });
    flaw.details.consequence = consequence;
  };
  const unseen = "Nothing in the archive is seen to fail because of it.";
  const flawsOf = (service: Resource): Signal[] => unserved(service, null, inquiry).map(({ cause }) => cause);
  for (const service of own("Service")) {
    // OpenShift scales an idled Service up again at its next call.
    if (textAt(service.body, "metadata", "annotations", "idling.alpha.openshift.io/idled-at")) continue;
    // A Service that has outlived its workload is litter.
    for (const flaw of flawsOf(service))
      if (flaw.names.length > 0 || flaw.rule.id === "scaled-to-zero") note(flaw, "notice", unseen);
  }
  for (const pod of own("Pod")) {
    // Each pod is read in one go, and not through the inquiry, which would keep the settings of them all.
    for (const address of isReady(pod) ? addressesIn(settingsOf(pod, graph), pod.namespace, graph) : []) {
      const flaw = misaddressed(address, pod, inquiry);
      if (flaw) note(inquiry.found(flaw), "notice", unseen);
    }
  }
  for (const entry of [...own("Route"), ...own("Ingress")]) {
    for (const { to, field } of needsOf(entry).filter((need) => need.to.kind === "Service")) {
      const service = graph.get(to);
      if (!service && !graph.isCollected("Service", to.namespace)) continue;
      const flaws = service
        ? flawsOf(service)
        : [
            inquiry.found({
              ...absence(to, null, [evidenceAt(entry.origin, field)], inquiry),
              concerns: [refOf(entry)],
            }),
          ];
      for (const flaw of flaws.filter(({ rule }) => rule.id !== "scaled-to-zero")) {
        note(flaw, "fault", `Requests to ${nameOf(entry)} get an error.`);
        flaw.details.victim = `${nameOf(entry)} leads nowhere`;
      }
    }
  }
}
