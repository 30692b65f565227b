import type { Level } from "./ailment";

// Kubernetes fixes no vocabulary for a status, but controllers choose from a small one.

/** "HEALTH_ERR", "ErrImagePull" and "ceph.io/not-ready" become "health err", "err image pull" and "not ready". */
function spaced(name: string): string {
  return name
    .slice(name.lastIndexOf("/") + 1, name.lastIndexOf("/") + 200)
    .replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2 ")
    .replace(/[^A-Za-z\d]+/g, " ")
    .trim()
    .toLowerCase();
}

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const BAD = anyOf(`degraded failing failed failures? err errors? errored faulted pressure unavailable unhealthy
  unreachable unschedulable unreconcilable unready stalled stuck missing invalid denied rejected problems? deadlock
  exceeded offline disconnected conflict(?:ed|s)? corrupt(?:ed)? broken lost aborted misconfigured`);
const GOOD = anyOf(`available ready healthy established reachable accepted admitted succeeded succeeding successful
  success valid synced reconciled installed scheduled initialized programmed bound connected provisioned functional`);
const BUSY = anyOf(`pending progress progressing installing creating provisioning initializing deploying reconciling
  waiting updating upgrading starting connecting replacing deleting terminating scheduling planning inspecting
  registering`);

const NEGATED_BAD = new RegExp(`^(?:no|not) (?:.* )?${BAD}$`);
const BAD_TYPE = new RegExp(
  `(?:^| )(?:${BAD}(?: exists?| detected| occurred| present)?|not (?:${GOOD}|found))$|^(?:failed|invalid|insufficient|missing|corrupt|frequent) |^(?:failure target|readonly filesystem|out of disk)$`,
);
const GOOD_TYPE = new RegExp(
  `(?:^| )${GOOD}$|^(?:valid .*|able to scale|scaling active|resolved refs|instance exists|machine created|reconcile completed?)$`,
);
const BAD_WORD = new RegExp(`(?:^| )(?:${BAD}|back ?off|not ${GOOD}|timed? ?out)(?: |$)`);
const BUSY_WORD = new RegExp(`(?:^| )${BUSY}(?: |$)|^install ready$`);

/** Which status of a condition of this type is the bad one. Null for a type that is neither good nor bad news. */
export function badStatusOf(type: string): "True" | "False" | null {
  const words = spaced(type);
  if (NEGATED_BAD.test(words)) return "False";
  return BAD_TYPE.test(words) ? "True" : GOOD_TYPE.test(words) ? "False" : null;
}

/** A type that speaks for the whole object, and not for one of its parts. */
export function isVerdict(type: string): boolean {
  return /^(?:available|ready|healthy|established|admitted|degraded|failing|failed|error)$/i.test(type);
}

/** A reason which says that the controller is still at work. */
export function isBusy(reason: string | null): boolean {
  const words = spaced(reason ?? "");
  return BUSY_WORD.test(words) && !BAD_WORD.test(words);
}

/** A reason which says that an attempt went wrong. */
export function isFailure(reason: string | null): boolean {
  return /^failed |^(?!no ).* (?:failed|error)$/.test(spaced(reason ?? ""));
}

/** A reason which says that nobody wants the condition to hold. */
export function isIntended(reason: string | null): boolean {
  return /(?:^| )(?:as expected|disabled|unmanaged|removed|paused|suspended|stopped|hibernating|not (?:required|needed|applicable|enabled|requested)|requires approval)$/.test(
    spaced(reason ?? ""),
  );
}

/** What the value of a field such as `phase`, `state` or `health` says. */
export function readState(value: string): { level: Level; passing: boolean } | null {
  const words = spaced(value);
  // Anything longer is a sentence, in which "no errors" is as likely as "errors".
  if (words.split(" ").length > 5 || NEGATED_BAD.test(words)) return null;
  if (/^(?:health warn|warning|yellow|partially failed)$/.test(words)) return { level: "warning", passing: false };
  if (BAD_WORD.test(words) || /^(?:red|down|critical)$/.test(words)) return { level: "critical", passing: false };
  if (/^(?:requires approval|released|out of sync|upgrade pending)$/.test(words))
    return { level: "info", passing: false };
  return BUSY_WORD.test(words) ? { level: "warning", passing: true } : null;
}

/** A kind that runs once, so that its failure is an event of the past. */
export function isRun(kind: string): boolean {
  return /(?:Job|Run|Build|Backup|Restore|Workflow|Migration)$/.test(kind);
}
