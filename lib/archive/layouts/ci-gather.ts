import { ANY_FILE, containerLog, type Layout, log, PLAIN, rule } from "./rule";

/** OpenShift CI's gather-extra step. Its lists (`pods.json`, `events.json`) need no rule: content names them. */
export const ciGather: Layout = {
  kind: "ci-gather",
  rules: [
    rule("pods", /^(?<namespace>[^_]+)_(?<pod>[^_]+)_(?<container>[^_]+)(?<previous>_previous)?\.log$/, (names) =>
      containerLog(names),
    ),
    rule("nodes/:node", /^journal(?:-previous)?$/, ({ node }) => ({ ...log({ kind: "journal", node }), utc: true })),
    // The node's own auditd log, not the API server's.
    rule("nodes/:node", /^audit$/, ({ node }) => log({ node })),
    rule("metrics/prometheus.tar.gz|prometheus-k8s-0.tar.gz|prometheus-k8s-1.tar.gz/**", ANY_FILE, PLAIN),
  ],
};
