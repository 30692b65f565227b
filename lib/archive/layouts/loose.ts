import { nodeLogs } from "./must-gather";
import { CONTAINER_FILES } from "./node-files";
import { data, type Layout, PLAIN, rule } from "./rule";

/** Files that their name alone explains, wherever they lie. */
export const loose: Layout = {
  kind: "loose",
  rules: [
    rule("", /^timestamp$/, data("timestamp")),
    // Journals that someone copied out of a must-gather.
    rule("", /^(?<unit>kubelet|crio|NetworkManager|machine-config-daemon-[a-z]+)_service\.log$/, nodeLogs),
    rule("", /^(?<node>[a-z0-9.-]+)_logs_(?<unit>kubelet)$/, nodeLogs),
    ...CONTAINER_FILES,
    rule("", /^e2e-(?:timelines|intervals|events)(?:_.*)?\.json$/i, data("ci-intervals")),
    // A lossy copy of the events, the collector's shell trace, and what it noted of the API.
    rule(
      "",
      /^(?:event-filter\.html|gather-debug\.log|version|version\.yaml|aggregated-discovery-apis?\.yaml)$/,
      PLAIN,
    ),
    // must-gather-clean's stamp: the time of cleaning, not of collection.
    rule("", /^watermark\.txt$/, PLAIN),
  ],
};
