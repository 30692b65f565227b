import { groupBy } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import { logEvidence } from "../../../model/evidence";
import type { Cluster } from "../../diagnosis/signals/cluster";
import type { Sighting, SignalRule } from "../../diagnosis/signals/signal";

interface Naming {
  host: string;
  name: string;
  evidence: Evidence;
}

/** The host's name is the field before the program's in a journal's line. */
const AS_LOCALHOST = /^.{0,40}? (localhost(?:\.localdomain)?) [\w.@-]{1,60}(?:\[\d{1,10}\])?: /;
const MOST_JOURNALS = 50;

export const hostnameShared: SignalRule = {
  id: "hostname-shared",
  name: "Hosts share a name",
  layer: "host",
  impact: "fault",
  describe: ({ details }) => `the hosts ${details.hosts} share the name ${details.name}`,
  meaning: "A kubelet registers its node under the host's name, so the cluster takes these hosts for one.",
  distinctBy: ["name"],
  read,
  effects: [
    {
      effect: ["bootstrap-timed-out"],
      via: "cluster",
      timing: "while",
      confidence: "medium",
      because: "each master must join as a node of its own",
    },
  ],
  advice: ["Give each host its own name, by DHCP, a reverse DNS record or its Ignition config, and install it again."],
};

async function read(cluster: Cluster): Promise<Sighting[]> {
  const { dataFiles, logs } = cluster.snapshot;
  const stated = dataFiles.flatMap(({ kind, node, historic, origin: { path, line, text } }): Naming[] =>
    kind === "hostname" && node && !historic
      ? [{ host: node, name: text.trim(), evidence: { path, line, text: text.trim() } }]
      : [],
  );
  // Every host is localhost early in its boot, so only a journal's last line tells. A registered node has a name.
  const journals = cluster.wholeLogs
    .filter(({ unit, node }) => unit === "kubelet" && !cluster.nodes.some(({ name }) => name === node))
    .slice(0, MOST_JOURNALS);
  const tails = journals.length > 1 ? [...(await logs.tails(journals, 1)).values()].flat() : [];
  const logged = tails.flatMap((line): Naming[] => {
    const name = AS_LOCALHOST.exec(line.text)?.[1];
    return name && line.source.node ? [{ host: line.source.node, name, evidence: logEvidence(line) }] : [];
  });
  // The bootstrap machine never registers.
  const hosts = new Map(
    [...logged, ...stated].filter(({ host }) => host !== "bootstrap").map((one) => [one.host, one]),
  );
  return [...groupBy(hosts.values(), ({ name }) => name)]
    .filter(([name, sharing]) => sharing.length > 1 && /^[\w.-]+$/.test(name))
    .map(([name, sharing]) => ({
      object: null,
      node: null,
      start: null,
      end: null,
      ongoing: true,
      message: "",
      details: { name, hosts: new Intl.ListFormat("en-GB").format(sharing.map(({ host }) => host).sort()) },
      evidence: () => sharing.map(({ evidence }) => evidence),
    }));
}
