import type { Route } from "../route";
import { compareRoutes } from "./compare";
import { filesRoutes } from "./files";
import { findingsRoutes } from "./findings";
import { logsRoutes } from "./logs";
import { overviewRoutes } from "./overview";
import { reportRoutes } from "./report";
import { resourcesRoutes } from "./resources";
import { searchRoutes } from "./search";
import { timelineRoutes } from "./timeline";

export const ROUTES: readonly Route[] = [
  ...compareRoutes,
  ...filesRoutes,
  ...findingsRoutes,
  ...logsRoutes,
  ...overviewRoutes,
  ...reportRoutes,
  ...resourcesRoutes,
  ...searchRoutes,
  ...timelineRoutes,
];
