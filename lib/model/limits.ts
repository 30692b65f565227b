export interface Limits {
  maxUploadBytes: number;
  maxUnpackedBytes: number;
  maxEntries: number;
  maxDepth: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxUploadBytes: 20e9,
  maxUnpackedBytes: 200e9,
  maxEntries: 500_000,
  maxDepth: 4,
};

/** A refusal names the setting that lifts it. */
export const LIMIT_SETTINGS: Record<keyof Limits, string> = {
  maxUploadBytes: "GATHERLINE_MAX_UPLOAD_BYTES",
  maxUnpackedBytes: "GATHERLINE_MAX_UNPACKED_BYTES",
  maxEntries: "GATHERLINE_MAX_ENTRIES",
  maxDepth: "GATHERLINE_MAX_DEPTH",
};
