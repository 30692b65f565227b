import { z } from "zod";
import { defineRoute } from "../route";

export const mcpRoutes = [
  defineRoute({
    method: "POST",
    path: "/mcp",
    summary: "The Model Context Protocol over streamable HTTP, also at /mcp from the root.",
    body: z.unknown().describe("A JSON-RPC message"),
    produces: ["application/json"],
    async handle({ request, body, dispatch, services: { settings } }): Promise<Response> {
      const origin = settings.publicUrl?.origin ?? `http://${request.headers.get("host") ?? new URL(request.url).host}`;
      return (await import("../mcp/http")).answerMcp(request, body, { dispatch, origin });
    },
  }),
];
