import { describeApi } from "../http/openapi";
import { defineRoute } from "../route";
import { VERSION } from "../version";
import { mcpRoutes } from "./mcp";
import { TABLE } from "./table";

export const ROUTES = [
  ...TABLE,
  ...mcpRoutes,
  defineRoute({
    method: "GET",
    path: "/openapi.json",
    summary: "This description.",
    produces: ["application/json"],
    handle: (): object => describeApi(ROUTES, VERSION),
  }),
];
