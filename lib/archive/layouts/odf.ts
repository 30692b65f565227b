import { ANY_FILE, type Details, type Layout, log, type Names, PLAIN, rule, UNKNOWN } from "./rule";

const NODE_FOLDER = /^(?<holds>journal|kernel|ceph_daemon_log|crash)_(?<node>.+)$/;

function ofNodeFolder({ folder = "", daemon }: Names): Details {
  const { holds, node } = NODE_FOLDER.exec(folder)?.groups ?? {};
  if (holds === "journal") return log({ kind: "journal", node });
  if (holds === "kernel") return log({ kind: "journal", node, unit: "kernel" });
  if (holds === "ceph_daemon_log") return log({ node, unit: daemon });
  return holds === "crash" ? PLAIN : UNKNOWN;
}

/** What OpenShift Data Foundation's must-gather image adds. */
export const odf: Layout = {
  kind: "must-gather",
  rules: [
    rule("ceph_logs/:folder/**", /^(?:(?<daemon>.+?)\.log|)/, ofNodeFolder),
    rule("ceph/must_gather_commands|must_gather_commands_json_output/**", ANY_FILE, PLAIN),
  ],
};
