import { logEvidence } from "../../../model/evidence";
import type { LogRecord } from "../../../model/logs";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { excerpt } from "../../diagnosis/signals/matcher";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";
import { readError, weightOf } from "../../errors";
import { errorText } from "../../errors/telling-clause";
import { logs, unknown } from "../wanted";

const TAIL = 400;
const BEGINS = /OpenShift Installer |\$ .*openshift-install/;
const SUCCEEDS =
  /Install complete!|It is now safe to remove the bootstrap resources|Uninstallation complete|Installation completed/;
/** What the installer prints after every failure of its stage (openshift/installer, cmd/openshift-install). */
const BOILERPLATE =
  /^(?:\W*$|Failed (?:waiting for Kubernetes API|to wait for bootstrapping)|Cluster initialization failed because|The cluster should be accessible|https:\/\/docs|The 'wait-for|Use the following|Attempted to gather debug|Invalid log bundle|Failed to gather|(?:with|on) \S+|\d+: |Cluster operator \S+ (?!Degraded is True|Available is False))/;

const UNMET = /\bvalidation: /;
const NEEDS_INGRESS = /^Cluster operator (?:authentication|console) |^(?:OAuth|RouteHealth|WellKnown)\w*: /;

export const installFailed: SignalRule = {
  id: "install-failed",
  name: "Installer failed",
  layer: "cluster",
  impact: "outage",
  traits: ["awaits-platform", "no-api"],
  quotesError: true,
  describe: () => "the installer failed",
  meaning: "The installer stops at its first error, or when a stage outlasts its time limit.",
  async read({ snapshot, versions }: Cluster) {
    if (versions.some(({ state }) => state === "completed")) return [];
    const logs = snapshot.sources.filter(
      ({ kind, errors, historic }) => kind === "installer" && errors > 0 && !historic,
    );
    return [...(await snapshot.logs.tails(logs, TAIL)).values()].flatMap(sight);
  },
  causes: [
    {
      cause: ["bootstrap-timed-out", "upgrade-blocked"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "the installer waits for it",
    },
  ],
  evidenceEnds: unknown(
    "the installer sees the cluster only from outside",
    logs("the log bundle (`openshift-install gather bootstrap`)", ({ unit }) => unit === "bootkube"),
  ),
  advice: ["Mend what the installer's error names, then run it again."],
};

function wordsOf({ message }: LogRecord): string {
  return errorText(message).replace(/^(?:ERROR|FATAL|level=\w+ msg=)\s*/, "");
}

function sight(tail: readonly LogRecord[]): Sighting[] {
  const run = tail.slice(
    Math.max(
      0,
      tail.findLastIndex(({ text }) => SUCCEEDS.test(text) || BEGINS.test(text)),
    ),
  );
  const errors = run.filter(({ level }) => level === "error" || level === "fatal");
  const last = errors.at(-1);
  if (!last) return [];
  // The agent-based installer only warns of the checks that keep it from starting.
  const hasBegun = run.some(({ message }) => /Cluster is ready for install|installation in progress/i.test(message));
  const unmet = hasBegun ? [] : run.filter(({ level, message }) => level === "warning" && UNMET.test(message));
  const lacksIngress = run.some(({ message }) => message.includes("operator ingress Available is False"));
  const telling = (line: LogRecord): number => {
    const words = wordsOf(line);
    if (BOILERPLATE.test(words)) return -1;
    if (lacksIngress && NEEDS_INGRESS.test(words)) return 0;
    if (UNMET.test(words)) return 4.5;
    // The gathering that follows a failure has errors of its own, which count only if there is no other.
    return (
      weightOf(readError(words)) * (words.startsWith("Attempted to gather") ? 0.3 : 1) +
      (/^Error: |Degraded is True/.test(words) ? 0.6 : 0) +
      Math.min(words.length, 200) / 500
    );
  };
  const best = [...errors, ...unmet.reverse()].reduce(
    (held, line) => (telling(line) > telling(held) ? line : held),
    last,
  );
  return [
    {
      object: { kind: "LogFile", namespace: null, name: best.source.path.replace(/.*\//, "") },
      node: null,
      start: errors[0]?.time ?? null,
      end: null,
      ongoing: true,
      message: excerpt(wordsOf(best)),
      evidence: () => [logEvidence(best), logEvidence(last)],
    },
  ];
}
