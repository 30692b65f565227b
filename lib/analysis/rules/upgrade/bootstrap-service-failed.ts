import type { Evidence } from "../../../model/contract";
import { listAt, textAt } from "../../../model/json";
import type { DataFile } from "../../../model/resources";
import { parseTime } from "../../../model/time";
import { evidenceAt } from "../../../parse/locate";
import { excerpt } from "../../diagnosis/signals/matcher";
import { messageLines, statusOf } from "../../diagnosis/signals/observations";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";

export const bootstrapServiceFailed: SignalRule = {
  id: "bootstrap-service-failed",
  name: "Bootstrap service failed",
  layer: "operator",
  impact: "outage",
  traits: ["no-api", "reports-cause", "holds-platform"],
  describe: (s) => `the bootstrap machine's ${s.details.unit ?? "release-image"} service failed`,
  meaning:
    "Without it the bootstrap machine starts no control plane. For the release image, the usual causes are the registry, the pull secret and DNS.",
  signatures: [{ words: "failed to download the release image" }],
  read: ({ snapshot }) =>
    snapshot.dataFiles.filter(({ kind, historic }) => kind === "bootstrap-service" && !historic).flatMap(lastFailure),
  refine(signal) {
    signal.ongoing = true;
  },
  evidenceEnds: "only the service's own message is known. Collect its journal from the bootstrap machine.",
  advice: [
    "Mend what the service's message names. For the release image, try `podman pull` of it on the bootstrap machine, with the install's pull secret.",
  ],
};

/** The service is retried, so only a failure after its last success counts. */
function lastFailure({ value, origin, node }: DataFile): Sighting[] {
  const entries = listAt(value);
  const position = entries.findLastIndex((entry) => textAt(entry, "result") === "failure");
  const finished = entries.findLastIndex(
    (entry) => textAt(entry, "phase") === "service end" && textAt(entry, "result") === "success",
  );
  if (position <= finished) return [];
  const entry = entries[position];
  const unit = origin.path.replace(/^.*\/|\.json$/g, "");
  const object = { kind: "SystemdUnit", namespace: null, name: unit };
  const start = parseTime(
    textAt(
      entries.slice(finished + 1).find((other) => textAt(other, "result") === "failure"),
      "timestamp",
    ),
  );
  const message = textAt(entry, "errorMessage") ?? textAt(entry, "errorLine") ?? "";
  const evidence = (words?: string | RegExp): Evidence => evidenceAt(origin, [position, "errorMessage"], words);
  const quotes = messageLines(message).map((text) => ({ ...statusOf(object, node, start, null), text, evidence }));
  return [
    {
      object,
      node,
      start,
      end: null,
      ongoing: true,
      message: excerpt(message),
      details: { unit },
      evidence: () => [evidence()],
      quotes,
    },
  ];
}
