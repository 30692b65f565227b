// The {placeholders} of a rule's titles, advice and commands.
import type { Cluster } from "../../diagnosis/signals/cluster";
import { nodeJournal, run } from "../../diagnosis/signals/commands";
import type { Command, Signal } from "../../diagnosis/signals/signal";
import { on, tense, who } from "../../diagnosis/signals/wording";
import { networkPod } from "../wanted";

/** Any other braces in a command, such as a JSONPath's, are the command's own. */
const PLACE = /\{(node|namespace|name)\}/;
const JOURNAL = /^oc adm node-logs \{node\} -u ([\w.-]+)$/;

/** Null if it names a detail that the signal lacks. */
export function filled(template: string, signal: Signal, cluster: Cluster): string | null {
  const parts = template.split(/\{(.+?)\}/).map((part, position) => {
    if (position % 2 === 0) return part;
    if (part === "on node") return on(signal);
    if (part === "object") return who(signal);
    if (part === "network pod") return networkPod(cluster);
    const [present = "", past] = part.split("|");
    return past === undefined ? signal.details[part] : tense(signal, present, past);
  });
  return parts.includes(undefined) ? null : parts.join("");
}

export function commandsOf(templates: Record<string, string>, signal: Signal): (Command | null)[] {
  const places = { node: signal.node, namespace: signal.object?.namespace, name: signal.object?.name };
  return Object.entries(templates).map(([purpose, template]) => {
    const parts = template.split(PLACE);
    const literals = parts.filter((_, position) => position % 2 === 0);
    const values = parts.filter((_, position) => position % 2 === 1).map((key) => places[key as keyof typeof places]);
    const command = run(purpose)(Object.assign(literals, { raw: literals }), ...values);
    // A journal that the archive holds is not asked for again.
    const unit = JOURNAL.exec(template)?.[1];
    return command && unit ? { ...nodeJournal(signal, unit), ...command } : command;
  });
}
