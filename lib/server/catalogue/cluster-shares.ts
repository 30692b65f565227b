// An archive holds only the originals that have something of its cluster, so that deleting it removes them.
import type { ClusterChoice } from "../../model/manifest";
import type { UploadRow } from "./schema";

type Named = Pick<UploadRow, "name" | "at_top">;

export interface Share<Upload> {
  uploads: Upload[];
  /** Of all the clusters in those uploads. */
  clusterKeys: string[];
}

/** Files that lie in no folder share the root "", whichever upload they came in. */
function uploadWith<Upload extends Named>(root: string, uploads: readonly Upload[]): Upload | undefined {
  const added = uploads.find(({ name, at_top }) => !at_top && `${root}/`.startsWith(`${name}/`));
  return added ?? (root === "" ? undefined : uploads.find(({ at_top }) => at_top));
}

function uploadsOfCluster<Upload extends Named>(
  { roots }: ClusterChoice,
  clusters: readonly ClusterChoice[],
  uploads: readonly Upload[],
): Upload[] {
  const holders = (some: readonly string[]): Upload[] => some.flatMap((root) => uploadWith(root, uploads) ?? []);
  const [own, placed] = [holders(roots), holders(clusters.flatMap((cluster) => cluster.roots))];
  const single = uploads.filter((upload) => !placed.includes(upload));
  if (own.length === 0) return single.length > 0 ? single : uploads.filter(({ at_top }) => at_top);
  const singleElsewhere = !roots.includes("") && clusters.some((cluster) => cluster.roots.includes(""));
  return uploads.filter((upload) => own.includes(upload) || (single.includes(upload) && !singleElsewhere));
}

export function shareOfCluster<Upload extends Named>(
  key: string,
  clusters: readonly ClusterChoice[],
  uploads: readonly Upload[],
): Share<Upload> {
  const shares = new Map(clusters.map((cluster) => [cluster.key, uploadsOfCluster(cluster, clusters, uploads)]));
  const found = shares.get(key);
  const own = clusters.length > 1 && found?.length ? found : [...uploads];
  const met = [...shares].filter(([, share]) => share.some((upload) => own.includes(upload)));
  return { uploads: own, clusterKeys: met.map(([other]) => other) };
}
