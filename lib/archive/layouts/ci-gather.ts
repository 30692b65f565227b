import { containerLog, type Layout, log, rule } from "./rule";

/** OpenShift CI's gather-extra step. Its lists (`pods.json`, `events.json`) need no rule: content names them. */
export const ciGather: Layout = {
  kind: "ci-gather",
  rules: [
    rule("pods", /^(?<namespace>[^_]+)_(?<pod>[^_]+)_(?<container>[^_]+)(?<previous>_previous)?\.log$/, (names) =>
      containerLog(names),
    ),
    rule("nodes/:node", /^journal$/, ({ node }) => ({ ...log({ kind: "journal", node }), utc: true })),
  ],
};
