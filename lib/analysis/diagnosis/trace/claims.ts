// Why a claim is not bound.
import { listAt, textAt, valueAt } from "../../../model/json";
import { parseQuantity } from "../../../model/quantity";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { refTo } from "../../graph/needs";
import { selectorText, selects } from "../../graph/selectors";
import { controllerSilent, type Flaw, noVolumeFits } from "./flaw";
import { type Inquiry, leadsTo, type Tracer } from "./inquiry";
import { absence } from "./needs";

const BY_HAND = "kubernetes.io/no-provisioner";
const WAITS_FOR = /created (?:either )?by (?:the )?external provisioner ['"]([^'"]{1,253})['"]/;

export const traceClaim: Tracer = (signal, inquiry) => {
  const claim = inquiry.graph.get(signal.object);
  if (
    claim?.kind !== "PersistentVolumeClaim" ||
    !signal.tags.has("object-unwell") ||
    textAt(claim.body, "status", "phase") !== "Pending"
  )
    return [];
  const flaw = signal.error?.kind ? null : flawOf(claim, inquiry);
  return flaw ? leadsTo([inquiry.found(flaw)], "high", "it is that claim") : [];
};

function flawOf(claim: Resource, inquiry: Inquiry): Flaw | null {
  const { graph, cluster } = inquiry;
  const events = cluster.eventsAbout(claim);
  if (events.some(({ reason }) => reason === "ProvisioningFailed")) return null;
  const waiting = events.findLast(({ message }) => WAITS_FOR.test(message));
  if (waiting) {
    return {
      rule: controllerSilent,
      object: claim,
      clause: `the provisioner ${WAITS_FOR.exec(waiting.message)?.[1]} has not made a volume for claim ${claim.name}, nor said why`,
      advice: "Check that the storage class names the right provisioner, and that its controller runs.",
      evidence: [evidenceAt(waiting.origin, [])],
      certainty: "medium",
      passing: true,
    };
  }
  const className = classOf(claim);
  const storageClass = graph.get(refTo("StorageClass", null, className));
  if ((textAt(storageClass?.body, "provisioner") ?? BY_HAND) !== BY_HAND) return null;
  const wanted = textAt(claim.body, "spec", "volumeName");
  const volumes = graph
    .all("PersistentVolume")
    .filter((volume) => (wanted ? volume.name === wanted : classOf(volume) === className));
  const named = [evidenceAt(claim.origin, ["spec", wanted ? "volumeName" : "storageClassName"])];
  const flaw = { rule: noVolumeFits, object: claim, since: claim.created };
  if (volumes.length === 0) {
    if (graph.all("PersistentVolume").length === 0 && events.length === 0) return null;
    if (wanted)
      return { ...absence(refTo("PersistentVolume", null, wanted), null, named, inquiry), certainty: "medium" };
    const others = [
      ...new Set(
        graph
          .all("PersistentVolume")
          .filter(isFree)
          .map((volume) => `${volume.name} has ${classOf(volume) || "none"}`),
      ),
    ];
    const asks = className
      ? `asks for the storage class ${className}, which has no volume`
      : "names no storage class, and there is neither a default class nor a volume without one";
    const clause = `claim ${claim.name} ${asks}${others[0] ? ` (the free volume ${others[0]})` : ""}`;
    return {
      ...flaw,
      clause,
      advice: "Name a class that has volumes or makes them, or create a volume for this one.",
      evidence: named,
      certainty: "medium",
    };
  }
  // The volume that comes closest: a free one if any, with the fewest mismatches.
  const [best] = volumes
    .map((volume) => ({ volume, misfits: misfitsOf(claim, volume) }))
    .sort(
      (a, b) =>
        Number(isFree(b.volume)) - Number(isFree(a.volume)) ||
        a.misfits.length - b.misfits.length ||
        affinity(claim, b.volume) - affinity(claim, a.volume),
    );
  if (
    !best ||
    (textAt(storageClass?.body, "volumeBindingMode") === "WaitForFirstConsumer" && best.misfits.length === 0)
  )
    return null;
  const { volume, misfits } = best;
  const found = {
    ...flaw,
    concerns: [refOf(volume)],
    evidence: [evidenceAt(claim.origin, ["status", "phase"]), evidenceAt(volume.origin)],
  };
  if (misfits.length > 0) {
    return {
      ...found,
      clause: `claim ${claim.name} fits no volume: ${volume.name} ${misfits.join(" and ")}`,
      advice: "Provide a volume that fits, or change what the claim asks for.",
    };
  }
  // `describe` prints neither the size nor the access modes that an unbound claim asks for.
  if (valueAt(claim.body, "spec", "resources")) return null;
  const offers = [
    textAt(volume.body, "spec", "capacity", "storage"),
    ...listAt(volume.body, "spec", "accessModes"),
  ].join(", ");
  return {
    ...found,
    clause: `claim ${claim.name} fits no volume: the free one, ${volume.name} (${offers}), is too small for it, or has another access mode or labels than its selector asks for`,
    advice: "Compare the claim's size, access modes and selector with the volume's. The claim's YAML has them.",
    certainty: "medium",
  };
}

function classOf({ body }: Resource): string {
  return textAt(body, "spec", "storageClassName") ?? "";
}

function isFree({ body }: Resource): boolean {
  return textAt(body, "spec", "claimRef", "name") === null;
}

/** Volumes that are made by hand are usually named after their claims. */
function affinity(claim: Resource, volume: Resource): number {
  return [...claim.name].findIndex((letter, at) => volume.name[at] !== letter);
}

function misfitsOf(claim: Resource, volume: Resource): string[] {
  const [asked, offered] = [claim, volume].map(({ body }) => valueAt(body, "spec"));
  const [size, capacity] = [textAt(asked, "resources", "requests", "storage"), textAt(offered, "capacity", "storage")];
  const modes = listAt(offered, "accessModes");
  const lacking = listAt(asked, "accessModes").filter((mode) => !modes.includes(mode));
  const holder = textAt(offered, "claimRef", "name");
  const released = textAt(volume.body, "status", "phase") === "Released";
  const [mode, volumeMode] = [asked, offered].map((spec) => textAt(spec, "volumeMode") ?? "Filesystem");
  return [
    released && `is Released, and still reserved for the deleted claim ${holder}`,
    !released && holder && holder !== claim.name && `is already bound to claim ${holder}`,
    classOf(claim) !== classOf(volume) && `has another storage class (${classOf(volume) || "none"})`,
    (parseQuantity(size) ?? 0) > (parseQuantity(capacity) ?? Number.POSITIVE_INFINITY) &&
      `is too small (capacity ${capacity}, and the claim asks for ${size})`,
    lacking.length > 0 && `has the access mode ${modes.join(", ")}, not ${lacking.join(", ")}`,
    mode !== volumeMode && `has the volume mode ${volumeMode}, not ${mode}`,
    !selects(valueAt(asked, "selector"), volume) &&
      `lacks the labels that the claim's selector asks for (${selectorText(valueAt(asked, "selector"))})`,
  ].filter((misfit) => typeof misfit === "string");
}
