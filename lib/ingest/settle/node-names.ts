import { listAt, textAt } from "../../model/json";
import { isAddress, NodeDirectory, shortName } from "../../model/node-directory";
import type { DataFile, Resource } from "../../model/resources";

export function isLocalhost(host: string): boolean {
  return shortName(host) === "localhost";
}

/** Learns the cluster's nodes and their other names. */
export class NodeNames extends NodeDirectory {
  constructor(resources: readonly Resource[]) {
    super();
    for (const resource of resources) {
      if (resource.kind === "Pod" && resource.node) this.registered.add(this.add(resource.node));
      if (resource.kind !== "Node" || resource.group !== "") continue;
      this.registered.add(this.add(resource.name));
      for (const address of listAt(resource.body, "status", "addresses"))
        this.alias(textAt(address, "address"), resource.name);
    }
  }

  /** The node that a host is; a host that no object names becomes a node. */
  claim(host: string): string {
    return this.resolve(host) ?? this.add(host);
  }

  /** The node whose name ends this one, as in the names of static pods and their installers. */
  endingOf(podName: string): string | null {
    for (let dash = podName.indexOf("-"); dash >= 0; dash = podName.indexOf("-", dash + 1)) {
      if (this.names.has(podName.slice(dash + 1))) return podName.slice(dash + 1);
    }
    return null;
  }

  /** Names the hosts whose folder is an address or an sosreport. Hosts that share a name keep their folders'. */
  learnHostnames(dataFiles: readonly DataFile[]): void {
    const foldersByName = new Map<string, Set<string>>();
    const sosFolders = new Set(
      dataFiles.filter(({ origin }) => origin.path.includes("sos_commands/")).map(({ node }) => node),
    );
    for (const { kind, node, origin } of dataFiles) {
      const hostname = kind === "hostname" ? origin.text.trim() : "";
      if (!node || !/^[\w.-]{1,253}$/.test(hostname) || isLocalhost(hostname)) continue;
      foldersByName.set(hostname, (foldersByName.get(hostname) ?? new Set<string>()).add(node));
    }
    for (const [hostname, [folder, ...others]] of foldersByName) {
      if (!folder || others.length > 0 || folder === "bootstrap" || this.resolve(folder) !== null) continue;
      const node = isAddress(folder) || sosFolders.has(folder) ? this.claim(hostname) : this.resolve(hostname);
      if (node) this.alias(folder, node);
    }
  }

  private alias(text: string | null, name: string): void {
    const alias = text?.toLowerCase();
    if (alias) this.aliases.set(alias, this.aliases.has(alias) && this.aliases.get(alias) !== name ? null : name);
  }

  private add(name: string): string {
    if (this.names.has(name)) return name;
    this.names.add(name);
    this.alias(name, name);
    this.alias(shortName(name), name);
    return name;
  }
}
