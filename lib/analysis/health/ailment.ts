import type { JsonPath } from "../../model/json";
import type { Micros } from "../../model/time";

export type Level = "critical" | "warning" | "info";

export interface Ailment {
  /** Critical: it does not do its job. Warning: it is impaired. Info: somebody chose this, or it has only just begun. */
  level: Level;
  /** "Ready=False", "phase Failed", "1 of 3 replicas", "CrashLoopBackOff". */
  state: string;
  reason: string | null;
  message: string;
  since: Micros | null;
  /** For `evidenceAt`. */
  field: JsonPath;
  /** A state that normally passes by itself: Pending, Installing, Progressing. */
  passing: boolean;
  /** A run that has failed and is over, which may be kept for days after another has taken its place. */
  ended?: boolean;
  container?: string;
}

export interface Health {
  /** Unknown when the object says nothing of its state. */
  level: Level | "well" | "unknown";
  /** Most telling first. */
  ailments: Ailment[];
}

export function ailment(level: Level, state: string, field: JsonPath, details: Partial<Ailment> = {}): Ailment {
  return { level, state, field, reason: null, message: "", since: null, passing: false, ...details };
}
