import { type Layout, log, rule } from "./rule";

/** `kubectl cluster-info dump --output-directory`. Marker lines in `logs.txt` name the containers. */
export const clusterInfoDump: Layout = {
  kind: "cluster-info-dump",
  rules: [
    rule(":namespace/:pod", /^logs\.txt$/, ({ namespace, pod }) =>
      // Any folder may hold a logs.txt; only names that Kubernetes allows can be a namespace and a pod.
      /^[a-z0-9-]+\/[a-z0-9.-]+$/.test(`${namespace}/${pod}`)
        ? log({ kind: "container", namespace, pod, run: "current" })
        : log({}),
    ),
  ],
};
