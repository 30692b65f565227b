import type { z } from "zod";
import { archivesRoutes } from "./archives";
import { checksRoutes } from "./checks";
import { compareRoutes } from "./compare";
import { examplesRoutes } from "./examples";
import { extractRoutes } from "./extract";
import { filesRoutes } from "./files";
import { findingsRoutes } from "./findings";
import { kubeRoutes } from "./kube";
import { linksRoutes } from "./links";
import { logsRoutes } from "./logs";
import { memoryRoutes } from "./memory";
import { notesRoutes } from "./notes";
import { overviewRoutes } from "./overview";
import { reportRoutes } from "./report";
import { resourcesRoutes } from "./resources";
import { rulesRoutes } from "./rules";
import { searchRoutes } from "./search";
import { sessionRoutes } from "./session";
import { sqlRoutes } from "./sql";
import { timelineRoutes } from "./timeline";
import { tokensRoutes } from "./tokens";
import { uploadsRoutes } from "./uploads";
import { verdictsRoutes } from "./verdicts";

/** Every route but the two that are built on this table: MCP and the OpenAPI description. */
export const TABLE = [
  ...archivesRoutes,
  ...checksRoutes,
  ...compareRoutes,
  ...examplesRoutes,
  ...extractRoutes,
  ...filesRoutes,
  ...findingsRoutes,
  ...kubeRoutes,
  ...linksRoutes,
  ...logsRoutes,
  ...memoryRoutes,
  ...notesRoutes,
  ...overviewRoutes,
  ...reportRoutes,
  ...resourcesRoutes,
  ...rulesRoutes,
  ...searchRoutes,
  ...sessionRoutes,
  ...sqlRoutes,
  ...timelineRoutes,
  ...tokensRoutes,
  ...uploadsRoutes,
  ...verdictsRoutes,
];

/** Each route's answer, by "METHOD /path". */
export type Answers = {
  [Each in (typeof TABLE)[number] as `${Each["method"]} ${Each["path"]}`]: z.infer<NonNullable<Each["response"]>>;
};
