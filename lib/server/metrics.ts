import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Catalogue } from "./catalogue/schema";

export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];

  readonly requests = new Histogram({
    name: "gatherline_http_request_duration_seconds",
    help: "Time to answer an API request.",
    labelNames: ["method", "route", "status"],
    buckets: [0.01, 0.05, 0.15, 0.5, 1, 5, 30],
    registers: this.registers,
  });
  readonly uploadedBytes = new Counter({
    name: "gatherline_uploaded_bytes_total",
    help: "Bytes of uploads stored by this process.",
    registers: this.registers,
  });
  readonly jobs = new Histogram({
    name: "gatherline_index_job_duration_seconds",
    help: "Time to index an archive in this process, by outcome.",
    labelNames: ["outcome"],
    buckets: [1, 5, 15, 60, 300, 1800],
    registers: this.registers,
  });

  constructor(catalogue: Catalogue) {
    new Gauge({
      name: "gatherline_archives",
      help: "Archives in the catalogue, by state. Absent while the database is unavailable.",
      labelNames: ["state"],
      registers: this.registers,
      async collect(): Promise<void> {
        const rows = await catalogue
          .selectFrom("archives")
          .select((sql) => ["state", sql.fn.countAll().as("count")])
          .groupBy("state")
          .execute()
          .catch(() => null);
        this.reset();
        for (const state of rows ? ["indexing", "ready", "failed"] : []) {
          this.set({ state }, Number(rows?.find((row) => row.state === state)?.count ?? 0));
        }
      },
    });
  }

  /** Memory, CPU and event loop. They cannot be stopped again, so only a process's main program asks for them. */
  watchProcess(): void {
    collectDefaultMetrics({ register: this.registry });
  }
}
