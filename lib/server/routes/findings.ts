import type { Route } from "../route";

export const findingsRoutes: Route[] = [];
