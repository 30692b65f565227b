import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { ApiClient } from "./client";

/** The SDK's client, connected to /mcp as this user. */
export async function assistantOf(user: ApiClient) {
  const client = new Client({ name: "test", version: "1" });
  const fetch = (_: unknown, init?: RequestInit) =>
    user.fetchRoot("/mcp", { ...init, headers: Object.fromEntries(new Headers(init?.headers)) });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${user.url}/mcp`), { fetch }));
  return client;
}

export async function callTool(client: Client, name: string, input: object) {
  const { content, isError } = await client.callTool({ name, arguments: { ...input } }, undefined, {
    timeout: 170_000,
  });
  return { failed: isError === true, text: (content as { text: string }[])[0]!.text };
}

/** For an archive that has a finding, and the pod app-0 in the namespace shop. */
export async function callsOfEachTool(owner: ApiClient, archive: string, other: string): Promise<[string, object][]> {
  const { findings } = await owner.get(`/archives/${archive}/findings`);
  const { lines } = await owner.get(`/archives/${archive}/logs?pod=app-0&limit=1`);
  const pod = { archive, kind: "Pod", namespace: "shop", name: "app-0" };
  return [
    ["list_archives", {}],
    ["get_verdict", { archive }],
    ["get_finding", { archive, finding: findings[0].id }],
    ["list_checks", { archive }],
    ["list_checks", { archive, check: "node-capacity" }],
    ["compare_archives", { a: other, b: archive }],
    ["list_objects", { archive, kind: "events" }],
    ["get_object", pod],
    ["get_object", { ...pod, yaml: true }],
    ["get_dependencies", pod],
    ["search_logs", { archive, namespace: "shop" }],
    ["get_log_patterns", { archive }],
    ["get_timeline", { archive }],
    ["read_file", { archive, path: lines[0].path }],
    ["run_sql", { archive, query: "SELECT message, path, line FROM events" }],
  ];
}
