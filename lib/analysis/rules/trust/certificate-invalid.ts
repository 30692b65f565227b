import { MINUTE, parseTime } from "../../../model/time";
import { run } from "../../diagnosis/signals/commands";
import { accountsFor } from "../../diagnosis/signals/link-conditions";
import { persistent } from "../../diagnosis/signals/refinements";
import type { Signal, SignalRule } from "../../diagnosis/signals/signal";
import { tense, who } from "../../diagnosis/signals/wording";
import { given } from "../../errors/error-class";

const VALIDITY = /current time (?<now>\S{20,25}) is (?<side>before|after) (?<limit>[\dTZ:+-]{20,25})|$/;

export const certificateInvalid: SignalRule = {
  id: "certificate-invalid",
  name: "Certificate invalid",
  layer: "host",
  impact: "notice",
  describe(s) {
    const { side, limit } = s.details;
    const state = { after: `expired at ${limit}`, before: `is not valid until ${limit}` }[side ?? ""];
    return `${who(s)} ${tense(s, "meets", "met")} a certificate${given(s.error?.fields.host, (host) => ` of ${host}`)} that ${state ?? "has expired or is not yet valid"}`;
  },
  meaning:
    "Certificates lapse when nothing renews them, when a cluster is off during their rotation, or when a clock is wrong.",
  signatures: [{ words: "certificate has expired or is not yet valid", pattern: VALIDITY }],
  refine: persistent({ count: 5, lasting: 5 * MINUTE }),
  causes: [
    {
      cause: ["clock-drift"],
      via: "cluster",
      timing: "while",
      lead: MINUTE,
      confidence: "medium",
      because: "the certificate would be valid by a clock that far ahead",
      when: withinDrift,
    },
    {
      cause: ["certificate-requests-pending"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the API server turns away a client whose certificate has expired, while kubelets wait for new ones",
      when: ({ details }, { message, ongoing }) =>
        ongoing && details.purpose === "client" && message.includes("Unable to authenticate the request"),
    },
  ],
  effects: [
    {
      effect: ["node-down"],
      via: "same-object",
      timing: "onset",
      lead: 10 * MINUTE,
      confidence: "medium",
      when: accountsFor,
    },
    {
      effect: ["webhook-down", "aggregated-api-down"],
      via: "cluster",
      timing: "while",
      confidence: "high",
      because: "the call fails on a certificate with the same dates",
      when: ({ details: { limit } }, { message }) => limit !== undefined && message.includes(limit),
    },
  ],
  // Everyone who meets one certificate quotes the same date.
  sameCause: ({ details }) => details.limit ?? "",
  advice: ["Renew the certificate of the address in the message, and check the clocks at both ends."],
  commands: () => [run("Look for certificate requests that await approval")`oc get csr`],
};

function withinDrift(drift: Signal, { details: { side, now, limit } }: Signal): boolean {
  const early = (parseTime(limit) ?? 0) - (parseTime(now) ?? 0);
  return side === "before" && early <= (drift.clockError ?? 0) + MINUTE;
}
