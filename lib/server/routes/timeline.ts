import type { Route } from "../route";

export const timelineRoutes: Route[] = [];
