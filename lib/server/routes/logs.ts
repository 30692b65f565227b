import type { Route } from "../route";

export const logsRoutes: Route[] = [];
