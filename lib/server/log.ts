import { type DestinationStream, type Logger, pino } from "pino";
import { ApiError } from "./api-error";

export type Log = Logger;

/** JSON lines on stderr. They hold ids, routes and figures; never names, queries or text from an archive. */
export function createLog(level: string, destination: DestinationStream = process.stderr): Log {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: (error: unknown) => describeError(error, level === "debug") },
    },
    destination,
  );
}

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** A parser's or a query's message may quote the archive, so only the debug level shows those. */
function describeError(error: unknown, withMessage: boolean): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const outage = error instanceof ApiError && error.status === 503;
  const stack = error.stack ?? "";
  const frames = stack.slice(stack.indexOf(error.message) + error.message.length).split("\n");
  return {
    type: error.name,
    code: errorCode(error),
    message: withMessage || outage ? error.message : undefined,
    cause: error.cause === undefined ? undefined : describeError(error.cause, withMessage || outage),
    stack: frames.filter((frame) => frame.startsWith("    at ")).map((frame) => frame.trim()),
  };
}
