export { LOG_LEVELS, type LogLevel, SEVERITIES } from "./api/choices";
export type * from "./api/contract";
