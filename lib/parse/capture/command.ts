/** An `oc` or `kubectl` command, as far as it says what its output is. */
export interface Command {
  /** All that precedes the program's name. */
  prompt: string;
  verb: string;
  /** The words after the verb that are no flags. */
  operands: string[];
  namespace: string | null;
  allNamespaces: boolean;
  output: string | null;
  container: string | null;
  previous: boolean;
  /** A selector or a pipe chose among the results. */
  filtered: boolean;
  /** The output went to a file. */
  redirected: boolean;
}

const VERBS =
  "get|describe|logs|project|adm|events|top|version|whoami|status|exec|rsh|debug|apply|create|delete|patch|edit|rollout|scale|label|annotate|login|config|auth|extract|cluster-info|wait|set|run|expose|drain|cordon|uncordon|new-project|new-app|api-resources|explain|mirror|image|start-build|import-image|process|replace|cp|port-forward";
const INVOCATION = new RegExp(
  String.raw`(?<![\w./-])(?:(?:sudo|time|watch|microk8s|k3s|[A-Z_]{1,40}=\S{0,200}) {1,4}){0,3}(?:[\w.~/\\-]{0,200}[/\\])?(?:oc|kubectl|kubecolor|omc|omg|k)(?:\.exe)? {1,8}(?=(?:-\S{1,200} {1,8}(?:[^\s-]\S{0,200} {1,8})?){0,6}(?:${VERBS})(?:\s|$))`,
);
/** Any shell's prompt ends in a sign, or starts with an arrow. A sentence that quotes a command does neither. */
const PROMPT = /^\s*$|(?:[$#%>+\]]|[^\p{L}\p{N}\p{P}\s`=|]|[»λ›]) {0,4}$|^\s*[➜❯→]/u;
const PROSE = /["'`]|^\s*\d{4}-\d\d-\d\d[T ][\d:.]+\S* [^[\s]*\s|^[IWEF]\d{4} /;
const TAKES_VALUE =
  /^(?:-[noclLf]|--(?:namespace|output|container|selector|field-selector|sort-by|context|kubeconfig|tail|since|since-time|as|server|token|for|label-columns|request-timeout))$/;
const LONGEST_COMMAND = 1000;

export function readCommand(line: string): Command | null {
  const found = line.length > LONGEST_COMMAND ? null : INVOCATION.exec(line);
  if (!found) return null;
  const prompt = line.slice(0, found.index);
  if (!PROMPT.test(prompt) || PROSE.test(prompt)) return null;
  const rest = line.slice(found.index + found[0].length).replace(/ 2>\S+/g, "");
  const [own = "", ...further] = rest.split(/\s?(?:\||;|&&|\d?>|\s#)/);
  const flags = new Map<string, string>();
  const words: string[] = [];
  const parts = own.replace(/["']/g, "").trim().split(/\s+/);
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at] ?? "";
    const joined = /^(--[\w-]+)=(.*)$|^(-[nocl])=?(.+)$/.exec(part);
    if (joined) flags.set(joined[1] ?? joined[3] ?? "", joined[2] ?? joined[4] ?? "");
    else if (!part.startsWith("-")) words.push(part);
    else flags.set(part, TAKES_VALUE.test(part) && !(part === "-f" && words[0] === "logs") ? (parts[++at] ?? "") : "");
  }
  const flag = (...names: string[]): string | null =>
    names.map((name) => flags.get(name)).find((value) => value !== undefined && value !== "false") ?? null;
  const named = (value: string | null): string | null => (value !== null && isName(value) ? value : null);
  return {
    prompt,
    verb: words[0] ?? "",
    operands: words.slice(1),
    namespace: named(flag("-n", "--namespace")),
    allNamespaces: flag("-A", "--all-namespaces") !== null,
    output: flag("-o", "--output"),
    container: named(flag("-c", "--container")),
    previous: flag("-p", "--previous") !== null,
    filtered: further.length > 0 || flag("-l", "--selector", "--field-selector") !== null,
    redirected: /\s>/.test(rest),
  };
}

/** As against a shell variable or a placeholder. */
export function isName(word: string): boolean {
  return /^[a-z0-9][\w.:@-]{0,252}$/i.test(word);
}

/** The kind and names that follow the verb, written `pods a b` or `pod/a pod/b`. */
export function targetsOf({ operands }: Command): { kinds: string[]; names: string[] } {
  const [first = "", ...others] = operands;
  if (!first.includes("/")) return { kinds: first.split(",").filter(Boolean), names: others };
  const pairs = operands.map((operand) => operand.split("/"));
  return { kinds: [...new Set(pairs.map(([kind = ""]) => kind))], names: pairs.map(([, name = ""]) => name) };
}
