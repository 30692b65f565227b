import type { Command, Signal } from "./signal";
import { nameOf } from "./wording";

const SAFE_WORD = /^[\w@%+=:,./-]+$/;

/** One word for a POSIX shell, whatever the text holds. */
function shellQuote(word: string): string {
  return SAFE_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A command from a template whose values come from the archive, and are quoted. Null if one is unknown, or could be
 * taken for an option or break the line.
 *
 *     run("Read its log")`oc logs ${pod} -n ${namespace}`
 */
export function run(
  purpose: string,
): (parts: TemplateStringsArray, ...values: (string | null | undefined)[]) => Command | null {
  return (parts, ...values) => {
    const words = values.filter((value): value is string => Boolean(value) && !/^-|\p{Cc}/u.test(value as string));
    if (words.length < values.length) return null;
    return { purpose, command: String.raw({ raw: parts }, ...words.map(shellQuote)) };
  };
}

export function nodeJournal({ node }: Signal, unit: string): Command | null {
  return run(`Read the node's ${unit} journal`)`oc adm node-logs ${node} -u ${unit}`;
}

export function podsOnNode({ node }: Signal): Command | null {
  return run("List the node's pods")`oc get pods -A -o wide --field-selector spec.nodeName=${node}`;
}

export function etcdStatus(): Command | null {
  return run("Check etcd's members")`oc get pods -n openshift-etcd -l app=etcd -o wide`;
}

/** What shows the present state of a signal's object. */
export function inspection({ object, details }: Signal): (Command | null)[] {
  if (!object || object.kind === "AnsibleTask" || object.kind === "Container" || object.kind === "SystemdUnit")
    return [];
  const { name, namespace } = object;
  const kind = object.kind.toLowerCase();
  if (!namespace) return [run(`See the state of ${nameOf(object)}`)`oc describe ${kind} ${name}`];
  const logs =
    details.log === "previous"
      ? run("Read the log of the run that failed")`oc logs ${name} -n ${namespace} -c ${details.container} --previous`
      : run("Read the container's log")`oc logs ${name} -n ${namespace} -c ${details.container}`;
  const state = run(`See the state and events of ${nameOf(object)}`)`oc describe ${kind} ${name} -n ${namespace}`;
  return object.kind === "Pod" ? [logs, state] : [state];
}
