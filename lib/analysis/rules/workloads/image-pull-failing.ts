import { groupBy } from "../../../model/collections";
import { refKey, refOf } from "../../../model/resources";
import { run } from "../../diagnosis/signals/commands";
import { excerpt } from "../../diagnosis/signals/matcher";
import { fromEvent } from "../../diagnosis/signals/observations";
import { whilePodTroubled } from "../../diagnosis/signals/refinements";
import { waitingPods } from "../../diagnosis/signals/rule-parts";
import type { Details, Observation, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, who } from "../../diagnosis/signals/wording";

const PULLING = ["ErrImagePull", "ImagePullBackOff", "InvalidImageName"];
const TAILS: readonly [RegExp, string][] = [
  [/toomanyrequests|429 Too Many/i, "limits the rate of pulls"],
  [/unauthorized|authentication required|denied|invalid username/i, "refuses the pull secret"],
  [/manifest unknown|name unknown|not found/i, "does not have it"],
  [/x509/, "has a certificate that is not trusted"],
  [/pinging (?:container|docker) registry|dial tcp/i, "cannot be reached"],
];
const IMAGE = /[Ii]mage \\{0,7}"(?<image>[\w.:/@-]{1,400})/;
const MIRROR = /Mirrors also failed: \[(?<mirror>[\w.:-]{1,260})\/(?<error>[^\n]{0,1500})/;

export const imagePullFailing: SignalRule = {
  id: "image-pull-failing",
  name: "Image pull fails",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure", "reports-cause"],
  about: "pod",
  describe(s) {
    const { tail, registry, mirror } = s.details;
    const source = [mirror ? "the mirror" : "the registry", registry].filter(Boolean).join(" ");
    return `${who(s)} ${cannot(s)} pull its image${tail ? ` from ${source}, which ${tail}` : ""}`;
  },
  meaning: "The end of the error names the cause: the image's name, the pull secret, a mirror, a proxy or DNS.",
  signatures: ["failed to pull image", "back-off pulling image", "errimagepull", "imagepullbackoff"].map((words) => ({
    words,
    derive: ({ text }: Observation) => diagnose(text),
    // Controllers log the state of other pods in passing; only the kubelet pulls.
    when: ({ channel, speaker }: Observation) => channel !== "log" || speaker?.kind === "Node",
  })),
  *read(cluster) {
    const pulls = groupBy(cluster.events("Failed"), ({ object }) => object && refKey(object));
    for (const { pod, container, sighting } of cluster.once(waitingPods)) {
      if (!PULLING.includes(container?.waiting?.reason ?? "")) continue;
      // The waiting message often says only "Back-off"; the error itself is in an event.
      const errors = (pulls.get(refKey(refOf(pod))) ?? []).flatMap((event) => fromEvent(event, cluster));
      const quotes = [...(sighting.quotes ?? []), ...errors.reverse().map((error) => ({ ...error, ongoing: true }))];
      const telling = quotes.find(({ text }) => diagnose(text).tail);
      if (!telling) yield { ...sighting, quotes, details: diagnose(sighting.message) };
      else {
        const evidence: typeof sighting.evidence = () => [telling.evidence(), ...sighting.evidence()];
        yield { ...sighting, quotes, message: excerpt(telling.text), details: diagnose(telling.text), evidence };
      }
    }
  },
  refine(signal, cluster) {
    whilePodTroubled(signal, cluster);
    return signal.object?.kind === "Pod";
  },
  replaces: ["pod-not-starting", "pod-unready"],
  sameCause: ({ details: { tail, registry, image } }) => (tail ? `${registry}/${tail}` : (image ?? null)),
  advice: [
    "Pull the image by hand on the node, and check the pull secret, mirrors and proxy that apply to its registry.",
  ],
  commands: ({ node, details }) => [
    run("Pull it on the node")`oc debug node/${node} -- chroot /host crictl pull ${details.image}`,
    details.mirror
      ? run("See the mirrors")`oc debug node/${node} -- chroot /host cat /etc/containers/registries.conf`
      : null,
  ],
};

/** Where a mirror is set, its error is the one that matters: the source beyond it is often unreachable by design. */
function diagnose(text: string): Details {
  const image = IMAGE.exec(text)?.groups?.image;
  const { mirror, error = text } = MIRROR.exec(text)?.groups ?? {};
  const [own = ""] = mirror ? error.split("])") : [error];
  const tail = TAILS.find(([pattern]) => pattern.test(own))?.[1];
  const registry = mirror ?? /^([\w-]{1,63}[.:][\w.:-]{1,253})\//.exec(image ?? "")?.[1];
  const known = Object.entries({ image, mirror, registry, tail }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(known) as Details;
}
