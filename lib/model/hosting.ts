import type { z } from "zod";
import type { hostingSchema } from "./api/hosting";

export type Hosting = z.infer<typeof hostingSchema>;

export function hostingIn({
  clusters,
  clusterKey,
}: {
  clusters: readonly { key: string; hosting?: Hosting }[];
  clusterKey: string;
}): Hosting | undefined {
  return clusters.find(({ key }) => key === clusterKey)?.hosting;
}

/** Says that half of the story lies in the upload's other cluster. */
export function describeHosting({ role, name, namespace, trouble }: Hosting): string {
  const where =
    role === "guest"
      ? `This is hosted cluster ${name}. Its control plane runs in namespace ${namespace} of the management cluster, which the upload also holds.`
      : `Namespace ${namespace} runs the control plane of hosted cluster ${name}, which the upload also holds.`;
  return trouble ? `${where} Its HostedCluster reports ${trouble}.` : where;
}
