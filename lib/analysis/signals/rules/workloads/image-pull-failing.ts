import { refKey, refOf } from "../../../../model/resources";
import { groupBy } from "../../group-by";
import { fromEvent } from "../../observations";
import { whilePodTroubled } from "../../refinements";
import { waitingPods } from "../../rule-parts";
import type { SignalRule } from "../../signal";
import { cannot, who } from "../../wording";

const PULLING = ["ErrImagePull", "ImagePullBackOff", "InvalidImageName"];
const TAILS: readonly [RegExp, string][] = [
  [/manifest unknown|not found/i, "the registry does not have it"],
  [/unauthorized|authentication required|denied/i, "the registry refuses the pull secret"],
  [/toomanyrequests/i, "the registry limits the rate of pulls"],
  [/x509/, "the registry's certificate is not trusted"],
  [/pinging container registry|dial tcp/i, "the registry cannot be reached"],
];

export const imagePullFailing: SignalRule = {
  id: "image-pull-failing",
  name: "Image pull fails",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "reports-cause"],
  about: "pod",
  describe: (s) => `${who(s)} ${cannot(s)} pull its image${s.details.tail ? ` (${s.details.tail})` : ""}`,
  meaning: "The end of the error names the cause: the image's name, the pull secret, a mirror, a proxy or DNS.",
  signatures: [
    ...TAILS.map(([pattern, tail]) => ({
      words: "failed to pull image",
      pattern,
      details: { tail },
      in: ["event"] as const,
    })),
    { words: "back-off pulling image" },
    { words: "errimagepull" },
  ],
  *read(cluster) {
    const pulls = groupBy(cluster.events("Failed"), ({ object }) => object && refKey(object));
    for (const { pod, container, sighting } of cluster.once(waitingPods)) {
      if (!PULLING.includes(container?.waiting?.reason ?? "")) continue;
      // The waiting message often says only "Back-off"; the error itself is in an event.
      const errors = (pulls.get(refKey(refOf(pod))) ?? []).flatMap((event) => fromEvent(event, cluster));
      const quotes = [...(sighting.quotes ?? []), ...errors.map((error) => ({ ...error, ongoing: true }))];
      const tail = TAILS.find(([pattern]) => quotes.some(({ text }) => pattern.test(text)))?.[1];
      yield { ...sighting, quotes, details: { ...(tail ? { tail } : {}) } };
    }
  },
  refine: whilePodTroubled,
  replaces: ["pod-not-starting", "pod-unready"],
  sameCause: ({ details, message }) =>
    details.tail ? `${details.tail}/${/image \\?"([^/"]{1,253})/.exec(message)?.[1]}` : null,
  advice: [
    "Pull the image by hand on the node, and check the pull secret, mirrors and proxy that apply to its registry.",
  ],
};
