import type { Placement } from "../../model/upload";
import { CONTAINER_FILES } from "./node-files";
import {
  ANY_FILE,
  containerLog,
  type Details,
  data,
  type Layout,
  log,
  matchLayout,
  type Names,
  PLAIN,
  rule,
} from "./rule";

const JOURNAL = /journalctl_(?:.*?--unit_(?<unit>[^_]+?)(?:\.service|\.tailed)?(?:_|$))?/;

const TAKES_VALUE = /^(?:-[nc]|--(?:namespace|container|tail|since|kubeconfig|limit-bytes))$/;

/** sos names a file after its command, with an underscore for each space and `=`: `oc_logs_--namespace_a_web-0_-p`. */
function podLog({ words = "" }: Names): Details {
  const all = words.split("_");
  const valueOfFlag = (...flags: string[]): string | undefined =>
    all.find((_, at) => flags.includes(all[at - 1] ?? ""));
  const [pod, container] = all.filter((word, at) => !word.startsWith("-") && !TAKES_VALUE.test(all[at - 1] ?? ""));
  return containerLog({
    namespace: valueOfFlag("-n", "--namespace"),
    pod,
    container: valueOfFlag("-c", "--container") ?? container,
    previous: all.find((word) => word === "-p" || word === "--previous"),
  });
}

/** MicroShift's plugin runs `oc adm inspect` into its own folder, which is then read as any other inspection. */
function isInspection(folders: readonly string[], file: string): boolean {
  const plugin = folders.findLastIndex((folder, at) => folder === "microshift" && folders[at - 1] === "sos_commands");
  const inside = [...folders.slice(plugin + 1), file];
  return plugin >= 0 && inside.some((name) => /^(?:namespaces|cluster-scoped-resources|timestamp)$/.test(name));
}

const contents: Layout = {
  kind: "sosreport",
  rules: [
    rule("sos_commands|sos_strings/**", /journalctl_.*--(?:disk-usage|list-boots|verify|output_verbose)/, PLAIN),
    rule("sos_commands|sos_strings/**", JOURNAL, ({ unit }) => log({ kind: "journal", unit: unit ?? null })),
    rule("sos_commands/origin", /master-logs_(?<component>[a-z]+)_/, ({ component }) =>
      log({ kind: "static-pod", container: component }),
    ),
    rule("sos_commands/date|general", /^date(?:_--utc)?$/, data("host-date")),
    rule("sos_commands/systemd", /^timedatectl$/, data("host-date")),
    rule("sos_commands/crio/containers", /^crictl_inspect_/, data("container-inspect")),
    rule("sos_commands/host|general", /^hostname(?:_-f)?$/, data("hostname")),
    rule("sos_commands/crio/containers/logs", ANY_FILE, log({ kind: "container" })),
    rule("sos_strings/**", /\.tailed$/, log({})),
    rule("sos_commands/openshift|kubernetes/**", /^(?:oc|kubectl)_(?:.*_)?logs_(?<words>.+)$/, podLog),
    rule("sos_commands/microshift", /^microshift_version$/, data("cluster-version")),
    rule("sos_commands/origin|openshift|kubernetes|microshift/**", ANY_FILE, { role: "unknown" }),
    rule("sos_commands|sos_logs|sos_reports/**", ANY_FILE, PLAIN),
  ],
};

/** The host's own files, which only a folder named as sos names it tells from any other tree. */
const hostFiles: Layout = {
  kind: "sosreport",
  rules: [
    ...CONTAINER_FILES,
    rule("var/log", /^(?:messages|secure|cron)/, log({ kind: "journal" })),
    rule("var/log/**", ANY_FILE, { role: "unknown" }),
    rule("etc|proc|sys|usr|var|run|lib|boot|dev|root|opt/**", ANY_FILE, PLAIN),
    // Mostly symbolic links into sos_commands, which zip turns into copies.
    rule("", /^date$/, data("host-date")),
    rule(
      "",
      /^(?:version\.txt|environment|hostname|uname|uptime|ps|pstree|df|free|mount|lsof|lsmod|netstat|last)$/,
      PLAIN,
    ),
  ],
};

/** `sosreport-<host>[-<case>]-<date>[-<random letters>]` */
function hostOf(folder: string): string | undefined {
  return /^sosreport-(.+?)(?:[-.]\d{7,8})?-(?:\d{4}-\d\d-\d\d|\d{14})/.exec(folder)?.[1];
}

export function placeInSosreport(folders: readonly string[], file: string): Placement | null {
  if (isInspection(folders, file)) return null;
  const top = folders.findLastIndex((folder) => folder.startsWith("sosreport-"));
  const inside = top < 0 ? null : matchLayout(hostFiles, folders.slice(top + 1), file);
  const placement =
    matchLayout(contents, folders, file) ?? (inside && { ...inside, root: folders.slice(0, top + 1).join("/") });
  const node = hostOf(folders[top] ?? "");
  // The folder's name may be abridged, and a journal's lines name their host themselves.
  if (!placement || node === undefined || placement.source?.kind === "journal") return placement;
  // What the API served may be of a pod on any node.
  if (placement.source?.run) return placement;
  return { ...placement, source: { node, ...placement.source } };
}
