export type { Ailment, Health, Level } from "./ailment";
export { conditionLevel } from "./conditions";
export { healthOf, isCollectorNamespace, isCopiedCsv, isUnwell } from "./health-of";
export { isSidecar, waitingLevel } from "./pods";
export { clipMessage, standingOf } from "./standing";
export { supersededRuns } from "./superseded";
export { healthTable } from "./table";
