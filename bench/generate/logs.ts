import { type Cluster, COLLECTED_MS, HOUR_MS, type Pod, WORDS } from "./cluster";
import type { Random } from "./random";

type Slot = (random: Random, pod: Pod) => string;

interface Template {
  level: "I" | "W" | "E";
  location: string;
  pieces: (string | Slot)[];
}

const VERBS = "Syncing Updated Observed Reconciling Waiting Finished Starting Skipping Applied Listing".split(" ");
const SLOTS: readonly Slot[] = [
  (_, pod) => `pod="${pod.namespace}/${pod.name}"`,
  (_, pod) => `podUID="${pod.uid}"`,
  (_, pod) => `node="${pod.node}"`,
  (_, pod) => `address="${pod.address}:8443"`,
  (_, pod) => `path="/apis/apps/v1/namespaces/${pod.namespace}/replicasets/${pod.workload}"`,
  (_, pod) => `owner="ReplicaSet/${pod.workload}"`,
  (random) => `took=${random.below(900)}ms`,
];
/** In real logs about a third of the text is of a shape not seen before in its file. Ids make it so here. */
const REQUEST_ID: Slot = (random) => `requestID="${random.hex(12)}"`;
const SHARE_WITH_ID = 0.28;
/** Real trouble, so that masking, level inference and signal detection all have work to do. */
const TROUBLE: readonly Template[] = [
  {
    level: "W",
    location: "reflector.go:547",
    pieces: [
      'failed to list *v1.Secret: Get "https://172.30.0.1:443/api/v1/secrets?limit=500": dial tcp 172.30.0.1:443: connect: connection refused',
    ],
  },
  {
    level: "E",
    location: "leaderelection.go:332",
    pieces: ["error retrieving resource lock", (_, pod) => `${pod.namespace}/lock: etcdserver: request timed out`],
  },
  { level: "I", location: "prober.go:107", pieces: ['"Probe failed" probeType="Readiness"', SLOTS[0] as Slot] },
  {
    level: "I",
    location: "round_trippers.go:466",
    pieces: ["Authorization: Bearer", (random) => `sha256~${random.hex(43)}`],
  },
];
const LEVEL_WORDS = { I: "info", W: "warn", E: "error" };
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const TYPICAL_LINE_BYTES = 230;

export function inventTemplates(random: Random, count: number): Template[] {
  return Array.from({ length: count }, () => {
    const roll = random.below(100);
    const level = roll < 5 ? "E" : roll < 12 ? "W" : "I";
    const subject = Array.from({ length: 3 + random.below(7) }, () => random.pick(WORDS)).join(" ");
    const slots = Array.from({ length: 1 + random.below(3) }, () => random.pick(SLOTS));
    if (random.fraction() < SHARE_WITH_ID) slots.push(REQUEST_ID);
    const location = `${random.pick(WORDS)}_${random.pick(WORDS)}.go:${random.below(900)}`;
    return {
      level,
      location,
      pieces: [`${level === "I" ? random.pick(VERBS) : "Failed to update"} ${subject}`, ...slots],
    };
  });
}

export interface LogPlan {
  bytes: number;
  /** The host, for a journal; otherwise the log is a container's. */
  host?: string;
}

/** About `bytes` of lines, spread over the three hours before collection. */
export function* logLines(
  random: Random,
  cluster: Cluster,
  allTemplates: readonly Template[],
  plan: LogPlan,
): Generator<string> {
  const templates = Array.from({ length: 60 }, () => random.pick(allTemplates));
  const pods = Array.from({ length: 24 }, () => random.pick(cluster.pods));
  const format = plan.host ? 0 : random.below(10);
  const step = (3 * HOUR_MS * TYPICAL_LINE_BYTES) / Math.max(plan.bytes, 1);
  let ms = COLLECTED_MS - 3 * HOUR_MS;
  let pod = random.pick(pods);
  let second = -1;
  let iso = "";
  for (let written = 0; written < plan.bytes; ) {
    // Programs write in bursts, each about one object.
    if (random.below(6) === 0) {
      ms += 12 * step * random.fraction();
      pod = random.favourite(pods);
    } else ms += Math.min(step, 0.08) * random.fraction();
    ms = Math.min(ms, COLLECTED_MS);
    if (Math.floor(ms / 1000) !== second) {
      second = Math.floor(ms / 1000);
      iso = new Date(second * 1000).toISOString().slice(0, 19);
    }
    const micros = String(Math.floor((ms % 1000) * 1000)).padStart(6, "0");
    const { level, location, pieces } =
      random.below(400) === 0 ? random.favourite(TROUBLE) : random.favourite(templates);
    const message = pieces.map((piece) => (typeof piece === "string" ? piece : piece(random, pod))).join(" ");
    const clock = `${iso.slice(11)}.${micros}`;
    const payload =
      format < 7
        ? `${level}${iso.slice(5, 7)}${iso.slice(8, 10)} ${clock}       1 ${location}] ${message}`
        : format === 7
          ? `{"level":"${LEVEL_WORDS[level]}","ts":"${iso}.${micros}Z","caller":"${location}","msg":${JSON.stringify(message)}}`
          : format === 8
            ? `time="${iso}Z" level=${LEVEL_WORDS[level]} msg=${JSON.stringify(message)}`
            : message;
    const envelope = plan.host
      ? `${MONTHS[Number(iso.slice(5, 7)) - 1]} ${iso.slice(8, 10)} ${clock} ${plan.host} kubenswrapper[2576]:`
      : `${iso}.${micros}${100 + random.below(900)}Z`;
    const line = `${envelope} ${payload}\n`;
    written += line.length;
    yield line;
  }
}
