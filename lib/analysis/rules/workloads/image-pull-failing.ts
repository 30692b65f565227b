import { run } from "../../diagnosis/signals/commands";
import { whilePodTroubled } from "../../diagnosis/signals/refinements";
import { waitingPods } from "../../diagnosis/signals/rule-parts";
import type { Details, Observation, SignalRule } from "../../diagnosis/signals/signal";
import { cannot, shortened, who } from "../../diagnosis/signals/wording";
import { journal, unknown } from "../wanted";

const PULLING = /^(?:ErrImage\w+|ImagePullBackOff|InvalidImageName|ImageInspectError|SignatureValidationFailed)$/;
const IMAGE = /[Ii]mage \\{0,7}"(?<image>[\w.:/@-]{1,400})/;

export const imagePullFailing: SignalRule = {
  id: "image-pull-failing",
  name: "Image pull fails",
  layer: "pod",
  impact: "fault",
  traits: ["pod-failure"],
  about: "pod",
  describe: (s) =>
    `${who(s)} ${cannot(s)} pull ${s.details.image ? `the image ${shortened(s.details.image.replace(/@sha256:\w+/, ""), 120)}` : "its image"}`,
  meaning: "The kubelet tries again every few minutes.",
  signatures: ["failed to pull image", "back-off pulling image", "errimagepull", "imagepullbackoff"].map((words) => ({
    words,
    derive: ({ text }: Observation) => imageIn(text),
    // Controllers log the state of other pods in passing; only the kubelet pulls.
    when: ({ channel, speaker }: Observation) => channel !== "log" || speaker?.kind === "Node",
  })),
  read: (cluster) =>
    cluster
      .once(waitingPods)
      .filter(({ container }) => PULLING.test(container?.waiting?.reason ?? ""))
      .map(({ sighting }) => ({ ...sighting, details: imageIn(sighting.message) })),
  refine(signal, cluster) {
    whilePodTroubled(signal, cluster);
    return signal.object?.kind === "Pod";
  },
  replaces: ["pod-not-starting", "pod-unready"],
  sameCause: ({ details }) => details.image ?? null,
  evidenceEnds: unknown("the archive does not show more of why the pull fails", journal("crio")),
  advice: [
    "Pull the image by hand on the node, and check the pull secret, mirrors and proxy that apply to its registry.",
  ],
  commands: ({ node, details, error }) => [
    run("Pull it on the node")`oc debug node/${node} -- chroot /host crictl pull ${details.image}`,
    error?.fields.mirror
      ? run("See the mirrors")`oc debug node/${node} -- chroot /host cat /etc/containers/registries.conf`
      : null,
  ],
};

function imageIn(text: string): Details {
  return { ...IMAGE.exec(text)?.groups };
}
