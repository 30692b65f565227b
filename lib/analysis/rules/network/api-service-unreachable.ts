import { podsOnNode } from "../../diagnosis/signals/commands";
import { persistent } from "../../diagnosis/signals/refinements";
import type { SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";
import { isApiService } from "../shared-wordings";
import { apiServerLogs, networkPodLog, unknown } from "../wanted";

const NO_ANSWER = "i/o timeout|connect: (?:no route to host|network is unreachable|connection timed out)";

export const apiServiceUnreachable: SignalRule = {
  id: "api-service-unreachable",
  name: "API service unreachable",
  layer: "service",
  impact: "notice",
  symptom: true,
  traits: ["needs-pod-network"],
  describe: (s) => `${who(s)} ${cannot(s)} reach the API's service address`,
  meaning: "When one node is affected its service proxy is at fault; when all are, the API is.",
  signatures: [
    ...[
      ":443: i/o timeout",
      ":443: connect: no route",
      ":443: connect: network is",
      ":443: connect: connection timed",
    ].map((words) => ({
      words,
      pattern: new RegExp(`dial tcp (?<host>\\S{1,80}):443: (?:${NO_ANSWER})`),
      when: isApiService,
    })),
    ...["client.timeout exceeded", "tls handshake timeout", '": context deadline exceeded'].map((words) => ({
      words,
      pattern: /https:\/\/(?<host>[^\s/]{1,80}):443\/(?:api|version)/,
      when: isApiService,
    })),
  ],
  refine: persistent({ count: 10 }),
  sameCause: (s) => (s.ongoing ? (s.node ?? "") : null),
  evidenceEnds: unknown("nothing shows why the service address did not answer", networkPodLog, apiServerLogs),
  advice: [
    "Check whether pods on other nodes failed at the same time. If none did, look at the network plugin on this node.",
  ],
  commands: (s) => [podsOnNode(s)],
};
