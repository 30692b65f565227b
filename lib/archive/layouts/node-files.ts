import { log, type Rule, rule } from "./rule";

/** Where the kubelet keeps containers' logs on a node, under /var/log. */
export const CONTAINER_FILES: readonly Rule[] = [
  rule("log/pods/:folder/:container", /\.log/, ({ folder = "", container }) => {
    const [namespace, pod] = folder.split("_");
    return log(pod ? { kind: "container", namespace, pod, container } : { kind: "container", container });
  }),
  rule("", /^(?<pod>[^_]+)_(?<namespace>[^_]+)_(?<container>[^_]+)-[0-9a-f]{64}\.log$/, (names) =>
    log({ kind: "container", namespace: names.namespace, pod: names.pod, container: names.container }),
  ),
];
