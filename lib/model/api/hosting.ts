import { z } from "zod";

/** Ties a hosted cluster to the management cluster that runs its control plane, where an upload holds both. */
export const hostingSchema = z.object({
  role: z.enum(["guest", "management"]),
  name: z.string().describe("The hosted cluster's"),
  namespace: z.string().describe("Where its control plane runs"),
  trouble: z.string().nullable().describe("The HostedCluster's conditions that report a fault"),
});
