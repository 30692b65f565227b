import { logEvidence } from "../../../model/evidence";
import type { LogRecord } from "../../../model/logs";
import { nodeRef } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { readError, weightOf } from "../../errors";
import { logs, unknown } from "../wanted";

const TAIL = 300;
const FETCHING = /GET (?:error|result)|failed to fetch config/;
const STUCK =
  /GET error|GET result: (?!OK)|Ignition failed|failed to fetch config|CRITICAL +:|Kernel panic|[Ee]mergency (?:mode|shell)|dracut-initqueue.*timeout|coreos-installer.*Error|Couldn't establish connectivity/;
const BOOTED =
  /GET result: OK|Ignition finished successfully|Ignition: ran on|Reached target (?:Multi-User|Login)| login: ?$/;

export const bootFailed: SignalRule = {
  id: "boot-failed",
  name: "Host does not boot",
  layer: "host",
  impact: "outage",
  traits: ["no-api", "holds-platform"],
  quotesError: true,
  describe: ({ node, details }) =>
    `${node ? `host ${node}` : "the host"} ${details.fetching ? "cannot fetch its Ignition config" : "does not finish booting"}`,
  meaning: "A host joins the cluster only after Ignition has fetched and applied its configuration.",
  async read({ snapshot }) {
    const consoles = snapshot.sources.filter(({ kind, historic }) => kind === "console" && !historic);
    return [...(await snapshot.logs.tails(consoles, TAIL)).values()].flatMap(sight);
  },
  sameCause: ({ error }) => error?.key ?? null,
  evidenceEnds: unknown(
    "a console shows only the host's side",
    logs("the bootstrap machine's journals", ({ unit }) => unit === "bootkube"),
    "the load balancer's configuration for port 22623",
  ),
  advice: [
    "From the host's network, fetch the address in the message, and check DNS and the load balancer on the way.",
  ],
};

function sight(tail: readonly LogRecord[]): Sighting[] {
  const errors = tail
    .slice(tail.findLastIndex(({ text }) => BOOTED.test(text)) + 1)
    .filter(({ text }) => STUCK.test(text));
  // The first tries fail while the network comes up, so of equally telling errors the last counts.
  const weight = ({ message }: LogRecord): number => weightOf(readError(message)) - Number(/mergency/.test(message));
  const best = errors
    .slice(-5)
    .reduce<LogRecord | undefined>((held, line) => (held && weight(held) > weight(line) ? held : line), undefined);
  if (!best) return [];
  const { node, path } = best.source;
  const asked = tail.findLast(({ line, message }) => line < best.line && message.startsWith("GET http"));
  return [
    {
      object: node ? nodeRef(node) : { kind: "LogFile", namespace: null, name: path.replace(/.*\//, "") },
      node,
      start: errors[0]?.time ?? null,
      end: null,
      ongoing: true,
      count: errors.length,
      message: excerpt(
        best.message.startsWith("GET result") && asked
          ? `${asked.message.replace(/: attempt.*/, "")}: ${best.message}`
          : best.message,
      ),
      details: FETCHING.test(best.text) ? { fetching: "true" } : {},
      evidence: () => [logEvidence(best)],
    },
  ];
}
