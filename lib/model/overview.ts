/** The choices of the shared filters. */
export interface Facets {
  nodes: string[];
  namespaces: string[];
  kinds: string[];
  collectedAt: string | null;
}
