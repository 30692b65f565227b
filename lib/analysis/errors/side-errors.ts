// Errors that are no failure of the program's own work, however grave the words that they wrap.
import type { ErrorClass } from "./error-class";

export const SIDE_ERRORS: readonly ErrorClass[] = [
  {
    id: "caller-at-fault",
    patterns: [
      /(?:^|Unable to authenticate the request.{0,20})\[invalid bearer token|TLS handshake error from \S{1,80} remote error/,
    ],
    says: () => "some of its callers come with a bad token, or do not trust its certificate",
    advice: "Find the caller. The server itself is working.",
    nature: "passing",
  },
  {
    id: "telemetry",
    patterns: [
      /(?:failed|unable) to (?:export|upload|send|flush) (?:\w{1,12} )?(?:traces|spans|metrics|telemetry)\b|\b(?:traces|metrics) export: |(?:failed|unable) to start (?:\w{1,12} )?profiler/i,
    ],
    says: () => "it cannot send its traces, metrics or profiles",
    advice: "Deploy the collector that it names, or turn the export off. Programs normally work without it.",
    nature: "passing",
  },
];
