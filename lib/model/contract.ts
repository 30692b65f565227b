// Types alone, so that a parsing thread does not load zod.
export type * from "./api/contract";

/** Worst first. */
export const SEVERITIES = ["critical", "warning", "info"] as const;

/** In rising order: the index stores a line's level as its position here. */
export const LOG_LEVELS = ["debug", "info", "warning", "error", "fatal"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
