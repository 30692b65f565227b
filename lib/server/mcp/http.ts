import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { createMcpServer, type McpHost } from "./server";

/** Without sessions, so that any of several servers can take any request, and each is signed in anew. */
export async function answerMcp(request: Request, parsedBody: unknown, host: McpHost): Promise<Response> {
  const server = createMcpServer(host);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}
