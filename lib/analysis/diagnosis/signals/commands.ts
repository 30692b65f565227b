import { isResource } from "../../../model/resources";
import type { Cluster } from "./cluster";
import type { Command, Signal } from "./signal";
import { nameOf } from "./wording";

const SAFE_WORD = /^[\w@%+=:,./-]+$/;

/** One word for a POSIX shell, whatever the text holds. */
function shellQuote(word: string): string {
  return SAFE_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A command from a template whose values come from the archive, and are quoted. Null if one is unknown, stands in
 * for a name, or could be taken for an option or break the line.
 *
 *     run("Read its log")`oc logs ${pod} -n ${namespace}`
 */
export function run(
  purpose: string,
): (parts: TemplateStringsArray, ...values: (string | null | undefined)[]) => Command | null {
  return (parts, ...values) => {
    const words = values.filter(
      (value): value is string => Boolean(value) && !/^-|^\(.*\)$|\p{Cc}/u.test(value as string),
    );
    if (words.length < values.length) return null;
    return { purpose, command: String.raw({ raw: parts }, ...words.map(shellQuote)) };
  };
}

export function nodeJournal({ node }: Signal, unit: string): Command | null {
  const command = run(`Read the node's ${unit} journal`)`oc adm node-logs ${node} -u ${unit}`;
  return command && { ...command, held: (cluster) => cluster.hasJournal(node, unit) };
}

export function podsOnNode({ node }: Signal): Command | null {
  return run("List the node's pods")`oc get pods -A -o wide --field-selector spec.nodeName=${node}`;
}

/** What shows the state of a signal's object and its container's log, where the archive does not. */
export function inspection({ object, details, tags }: Signal, cluster: Cluster): (Command | null)[] {
  if (!object || !isResource(object) || tags.has("missing-object")) return [];
  const { name, namespace } = object;
  const kind = object.kind.toLowerCase();
  const resource = cluster.resource(object);
  const state = namespace
    ? run(`See the state and events of ${nameOf(object)}`)`oc describe ${kind} ${name} -n ${namespace}`
    : run(`See the state of ${nameOf(object)}`)`oc describe ${kind} ${name}`;
  const log =
    details.log === "previous"
      ? run("Read the log of the run that failed")`oc logs ${name} -n ${namespace} -c ${details.container} --previous`
      : run("Read the container's log")`oc logs ${name} -n ${namespace} -c ${details.container}`;
  const lacksLog =
    object.kind === "Pod" &&
    !cluster.wholeLogs.some(
      ({ pod, container }) => pod === name && (container ?? details.container) === details.container,
    );
  return [lacksLog ? log : null, resource && resource.partial !== "listed" ? null : state];
}

const THROUGH_NODE =
  /^oc (?:adm node-logs (?<host>\w[\w.-]*) (?<options>-.*)|debug node\/(?<node>[\w.-]+) -- chroot \/host (?<rest>.*))$/;

/** The same command for a cluster with no API: run on the host itself, or not at all. */
export function withoutApi(command: Command): Command | null {
  if (!command.command.startsWith("oc ")) return command;
  const { host, options, node, rest } = THROUGH_NODE.exec(command.command)?.groups ?? {};
  const direct = options ? `journalctl ${options.replace("--tail=", "--lines=")}` : rest;
  return direct ? { purpose: `${command.purpose}, logged in to ${host ?? node}`, command: `sudo ${direct}` } : null;
}
