import { sql } from "kysely";
import type { Stores } from "../stores";

/** Liveness, readiness and metrics; null for any other path. */
export async function answerOperations({ catalogue, store, metrics }: Stores, path: string): Promise<Response | null> {
  switch (path) {
    case "/healthz":
      // Independent of the stores: restarting this process would not mend them.
      return Response.json({ status: "ok" });
    case "/readyz":
      await Promise.all([sql`select 1`.execute(catalogue), store.check()]);
      return Response.json({ status: "ready" });
    case "/metrics":
      return new Response(await metrics.registry.metrics(), {
        headers: { "Content-Type": metrics.registry.contentType },
      });
    default:
      return null;
  }
}
