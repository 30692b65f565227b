import type { Route } from "../route";

export const compareRoutes: Route[] = [];
