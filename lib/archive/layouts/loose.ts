import { data, type Layout, PLAIN, rule } from "./rule";

/** Files that their name alone explains, wherever they lie. */
export const loose: Layout = {
  kind: "loose",
  rules: [
    rule("", /^timestamp$/, data("timestamp")),
    // A lossy copy of the events, and the collector's own output.
    rule(
      "",
      /^(?:event-filter\.html|(?:must-)?gather\.logs?|gather-debug\.log|version|version\.yaml|aggregated-discovery-apis?\.yaml)$/,
      PLAIN,
    ),
    // must-gather-clean's stamp: the time of cleaning, not of collection.
    rule("", /^watermark\.txt$/, PLAIN),
  ],
};
