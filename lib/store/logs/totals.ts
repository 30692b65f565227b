import { Recent } from "../recent";

/** By filter. Every page states the total, and only the first should pay for it. */
export const logTotals = new Recent<number>(200);
