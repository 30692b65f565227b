import { nodeLogs } from "./must-gather";
import { type Layout, log, rule } from "./rule";

/** Where a generated pod name most likely ends. The pod's object, if there is one, settles it. */
const POD_THEN_CONTAINER = /^(?<pod>.+?-(?:[bcdfghj-np-tv-xz24-9]{5}|\d{1,3}))-(?<container>[a-z].*)$/;

/** What `hypershift dump cluster` adds to the folders of `oc adm inspect`. */
export const hypershift: Layout = {
  kind: "must-gather",
  rules: [
    rule("namespaces/:namespace/core/pods/logs", /^(?<stem>.+?)(?<previous>-previous)?\.log$/, (names) => {
      const { namespace, stem = "", previous } = names;
      const { pod = stem, container } = POD_THEN_CONTAINER.exec(stem)?.groups ?? {};
      const run = previous ? "previous" : "current";
      return { ...log({ kind: "container", namespace, pod, container, run }), podAndContainer: stem };
    }),
    rule("", /^(?:worker|master)\.nodes\.log$/, nodeLogs),
  ],
};

/** The name of the hosted cluster whose own objects lie in this folder, or in one around it. */
export function guestOfFolder(folder: string): string | null {
  return /(?:^|\/)hostedcluster-([a-z0-9][a-z0-9.-]*)(?:\/|$)(?!.*hostedcluster-)/.exec(folder)?.[1] ?? null;
}
