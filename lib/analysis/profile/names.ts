import { isIPv6 } from "node:net";
import { literalPattern } from "../../model/format";

/** What one cluster calls things that another cluster calls differently. */
export interface ClusterNames {
  /** The prefix of its cloud resources, such as "prod-x7k2p". */
  infrastructure: string | null;
  domain: string | null;
  /** Each node's role; null for a node that only logs or pods name. */
  nodes: [name: string, role: string | null][];
  /** Of its nodes. */
  addresses: string[];
  /** The ranges from which pods and services get addresses. */
  networks: string[];
}

// Kubernetes generates suffixes from an alphabet without vowels, so that they spell no words.
const GENERATED = "[bcdfghjklmnpqrstvwxz2456789]";
const REPLICA = new RegExp(
  `-${GENERATED}{8,10}(?:-(?:${GENERATED}{5}|(?=[a-z]{0,4}\\d)[a-z0-9]{5}))?(?![a-z0-9])`,
  "g",
);
const GENERATED_ACCOUNT_NAME = new RegExp(`(token|dockercfg|kube-api-access)-${GENERATED}{5}(?![a-z0-9])`, "g");
const GENERATED_END = new RegExp(
  `-(?!https$)(?:${GENERATED}{5}|${GENERATED}{8,10}|\\d{8,10}|(?=[a-v]*\\d)[0-9a-v]{12,13})$`,
);
const UID = /\b[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}\b/gi;
const CONTENT_HASH = /(?<![0-9a-z]|sha256:)[0-9a-f]{32,128}(?![0-9a-z])/g;
const IPV4 = /(?<![\d.])\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}(?!\d|\.\d|\/\d)/g;
/** A node may be called by one of these, but the word mostly means something else. */
const ORDINARY_WORD =
  /^(?:master|worker|infra|storage|node|host|compute|control-plane|bootstrap|localhost|server|cluster|openshift|kube|etcd|router|registry|ingress|default|test|prod|edge|single|local)$/i;
const UNIVERSAL_ADDRESSES = new Set(["0.0.0.0", "127.0.0.1", "::", "::1"]);

/** Replaces what is particular to one cluster by placeholders, so that two clusters' texts can be equal. */
export class NameMasker {
  private readonly placeholders = new Map<string, string>();
  private readonly known: RegExp | null;
  private readonly addresses: ReadonlySet<string>;
  private readonly networks: { first: number; size: number }[];

  constructor(names: ClusterNames) {
    if (names.infrastructure) this.learn(names.infrastructure, "<infrastructure>");
    if (names.domain) {
      this.learn(names.domain, "<domain>");
      const cluster = names.domain.split(".")[0] as string;
      // A cluster is often named for what runs on it, as its namespaces are.
      if (/[\d-]/.test(cluster)) this.learnIfDistinctive(cluster, "<cluster>");
    }
    for (const [name, role] of names.nodes) {
      const placeholder = `<${role ?? "node"}>`;
      this.learnIfDistinctive(name, placeholder);
      // etcd names its variables after nodes.
      this.learnIfDistinctive(name.replace(/[.-]/g, "_"), placeholder);
      // The first part of an address is no host name.
      if (!/^\d+\./.test(name)) this.learnIfDistinctive(name.split(".")[0] as string, placeholder);
    }
    // etcd's endpoints go by their addresses in base64.
    for (const address of names.addresses) this.learn(Buffer.from(address).toString("base64url"), "<address>");
    const longestFirst = [...this.placeholders.keys()].sort((a, b) => b.length - a.length);
    const choices = longestFirst.map(literalPattern).join("|");
    this.known = choices ? new RegExp(`(?<![A-Za-z0-9])(?:${choices})(?![A-Za-z0-9])`, "g") : null;
    this.addresses = new Set(names.addresses);
    this.networks = names.networks.flatMap((network) => {
      const [address, bits] = network.split("/");
      return address?.includes(".") && bits ? { first: ipv4Number(address), size: 2 ** (32 - Number(bits)) } : [];
    });
  }

  /**
   * Addresses that the cluster handed out are masked. One that somebody chose (a proxy, a name server)
   * is configuration, and stays unless `everyAddress` is set.
   */
  text(text: string, everyAddress = false): string {
    if (text.includes(":") && (this.addresses.has(text) || (everyAddress && isIPv6(text)))) {
      return UNIVERSAL_ADDRESSES.has(text) ? text : "<address>";
    }
    const named = this.known ? text.replace(this.known, (name) => this.placeholders.get(name) as string) : text;
    return named
      .replace(UID, "<uid>")
      .replace(CONTENT_HASH, "<hash>")
      .replace(REPLICA, "-<id>")
      .replace(GENERATED_ACCOUNT_NAME, "$1-<id>")
      .replace(IPV4, (address) =>
        !UNIVERSAL_ADDRESSES.has(address) && (everyAddress || this.isAssigned(address)) ? "<address>" : address,
      );
  }

  /** The text with `filler` for each name of the cluster and its nodes. */
  blank(text: string, filler: string): string {
    return this.known ? text.replace(this.known, filler) : text;
  }

  /** An object's name as another cluster would have it too. */
  name(name: string): string {
    return this.text(name, true).replace(GENERATED_END, "-<id>");
  }

  private isAssigned(address: string): boolean {
    const value = ipv4Number(address);
    return (
      this.addresses.has(address) || this.networks.some(({ first, size }) => value >= first && value < first + size)
    );
  }

  private learn(name: string, placeholder: string): void {
    if (!this.placeholders.has(name)) this.placeholders.set(name, placeholder);
  }

  private learnIfDistinctive(name: string, placeholder: string): void {
    if (name.length > 3 && !ORDINARY_WORD.test(name)) this.learn(name, placeholder);
  }
}

function ipv4Number(address: string): number {
  return address.split(".").reduce((value, part) => value * 256 + Number(part), 0);
}
