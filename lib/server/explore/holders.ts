import { isIP } from "node:net";
import type { Lookup } from "../../model/api/explore";
import { listAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { formatTimeOrNull } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { mentioning } from "../../store/resources/mentions";
import { referencesOf } from "../../store/resources/relatives";
import { wholeOf } from "./whole-objects";

type Holder = Lookup["holders"][number];

const MOST_PARSED = 100;

/** The addresses and host names at which an object is reached. */
function addressesOf({ kind, body: { spec, status } }: Resource): (string | null)[] {
  const each = (list: readonly unknown[], ...path: string[]): (string | null)[] =>
    list.map((item) => textAt(item, ...path));
  if (kind === "Pod")
    return valueAt(spec, "hostNetwork") === true
      ? []
      : [textAt(status, "podIP"), ...each(listAt(status, "podIPs"), "ip")];
  const balancers = listAt(status, "loadBalancer", "ingress");
  return [
    ...[textAt(spec, "clusterIP"), ...each(listAt(spec, "clusterIPs")), ...each(listAt(spec, "externalIPs"))],
    ...[...each(balancers, "ip"), ...each(balancers, "hostname"), ...each(listAt(status, "addresses"), "address")],
    ...[textAt(spec, "host"), ...each(listAt(status, "ingress"), "host"), ...each(listAt(spec, "rules"), "host")],
  ];
}

/** "https://shop.example.com:8443/cart" and "[fd02::1]:443" as their hosts; null for what is no address or host name. */
function hostIn(search: string): string | null {
  const text = search.trim();
  if (isIP(text)) return text.toLowerCase();
  const [, bracketed, name] =
    /^(?:\w+:\/\/)?(?:\[([\da-f:]+)\]|([\w-]+(?:\.[\w-]+){2,}))(?::\d+)?(?:\/.*)?$/i.exec(text) ?? [];
  return (bracketed ?? name)?.toLowerCase() ?? null;
}

/** What is reached at an address or host name, and then the pods that once had the address, the latest first. */
export async function holdersOf(index: ArchiveIndex, search: string, signal?: AbortSignal): Promise<Holder[]> {
  const word = hostIn(search);
  if (word === null) return [];
  const holding = async (kinds: string[]): Promise<Resource[]> => {
    const rows = await mentioning(index, { word, kinds, limit: MOST_PARSED }, signal);
    return (await wholeOf(index, rows)).filter((resource) => addressesOf(resource).includes(word));
  };
  const fixed = await holding(["Node", "Service", "Route", "Ingress", "Machine"]);
  const isPods = fixed.length === 0 && isIP(word) > 0;
  const objects = (isPods ? await holding(["Pod"]) : fixed).map(
    ({ group, kind, namespace, name, body, created }): Holder => {
      const ended = kind === "Pod" && /^(?:Succeeded|Failed)$/.test(textAt(body, "status", "phase") ?? "");
      return { group, kind, namespace, name, past: ended, since: formatTimeOrNull(created) };
    },
  );
  // Multus announces each pod's address, and the event outlives the pod.
  const events = isPods ? await mentioning(index, { word, kinds: ["Event"], limit: 10 * MOST_PARSED }, signal) : [];
  const announced = events.flatMap((event): Holder[] => {
    const [pod] = referencesOf(event);
    if (pod?.kind !== "Pod" || textAt(JSON.parse(event.columns ?? "{}"), "Reason") !== "AddedInterface") return [];
    return [
      {
        group: "",
        kind: "Pod",
        namespace: pod.namespace ?? null,
        name: pod.name,
        past: true,
        since: formatTimeOrNull(event.created),
      },
    ];
  });
  const once = new Map(
    [...announced, ...objects].map((holder) => [`${holder.kind}/${holder.namespace}/${holder.name}`, holder]),
  );
  return [...once.values()].sort(
    (a, b) =>
      Number(a.past) - Number(b.past) ||
      Number(a.kind === "Machine") - Number(b.kind === "Machine") ||
      (b.since ?? "").localeCompare(a.since ?? ""),
  );
}
