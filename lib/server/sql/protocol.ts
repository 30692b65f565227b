import type { SqlResult } from "../../model/api/sql";

export interface SqlLimits {
  seconds: number;
  memoryBytes: number;
}

export interface SqlOrder {
  /** The index folder. */
  dir: string;
  query: string;
  rows: number;
  memoryBytes: number;
}

export type SqlAnswer = { result: SqlResult } | { refusal: string } | { outOfMemory: true } | { fault: string };
