export function isAddress(host: string): boolean {
  return /^[\d.]+$|:|^x-ipv[46]-\d+-x$/.test(host);
}

export function shortName(host: string): string {
  return isAddress(host) ? host : (host.split(".")[0] as string);
}

export interface StoredNodes {
  names: string[];
  registered: string[];
  aliases: [string, string | null][];
}

/** The cluster's nodes, and the other names that they go by. */
export class NodeDirectory {
  protected readonly names: Set<string>;
  /** The names that objects give; the rest come from logs and folders. */
  protected readonly registered: Set<string>;
  /** In lower case. Null where two nodes share the alias. */
  protected readonly aliases: Map<string, string | null>;

  constructor(stored?: StoredNodes) {
    this.names = new Set(stored?.names);
    this.registered = new Set(stored?.registered);
    this.aliases = new Map(stored?.aliases);
  }

  resolve(host: string): string | null {
    if (this.names.has(host)) return host;
    const name = host.toLowerCase();
    const known = this.aliases.get(name);
    if (known !== undefined) return known;
    // A Node may be registered under another domain than its host's own. Two hosts in two domains are two hosts.
    const similar = this.aliases.get(shortName(name));
    return similar && (this.registered.has(similar) || !similar.includes(".")) ? similar : null;
  }

  all(): string[] {
    return [...this.names].sort();
  }

  stored(): StoredNodes {
    return { names: this.all(), registered: [...this.registered], aliases: [...this.aliases] };
  }
}
