import { z } from "zod";
import { API_ROOT } from "../../model/api";
import { apiErrorBodySchema } from "../../model/api/contract";
import type { Route } from "../route";

type JsonSchema = Record<string, unknown>;

function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    // Fields may be added to any answer, so no client may be generated to refuse them.
    override({ jsonSchema }): void {
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return rest;
}

/** The fields of a query's or a path's schema, as a client writes them. */
export function objectSchemaOf(schema?: z.ZodType): { properties: Record<string, JsonSchema>; required: string[] } {
  return { properties: {}, required: [], ...(schema && jsonSchemaOf(schema, "input")) };
}

/** OpenAPI 3.1, from the very schemas that validate requests. */
export function describeApi(routes: readonly Route[], version: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation(route) };
  return {
    openapi: "3.1.0",
    info: { title: "Gatherline", version, license: { name: "Apache-2.0", identifier: "Apache-2.0" } },
    servers: [{ url: API_ROOT }],
    security: [{ token: [] }, { session: [] }, {}],
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "GATHERLINE_TOKEN, or a personal token." },
        session: { type: "apiKey", in: "cookie", name: "gatherline_session" },
      },
      responses: {
        Error: {
          description: "A refusal or failure; the message says what to do.",
          content: json(apiErrorBodySchema, "output"),
        },
      },
    },
  };
}

function json(schema: z.ZodType, io: "input" | "output"): object {
  return { "application/json": { schema: jsonSchemaOf(schema, io) } };
}

function operation(route: Route): object {
  const [path, query] = [objectSchemaOf(route.params), objectSchemaOf(route.query)];
  const parameters = [
    ...[...route.path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
      name,
      in: "path",
      required: true,
      schema: path.properties[name] ?? { type: "string" },
    })),
    ...Object.entries(query.properties).map(([name, { description, ...schema }]) => ({
      name,
      in: "query",
      required: query.required.includes(name),
      description,
      schema,
    })),
  ];
  const request = route.body ? json(route.body, "input") : route.consumes && { [route.consumes]: {} };
  const answers = {
    ...(route.response && json(route.response, "output")),
    ...Object.fromEntries((route.produces ?? []).map((type) => [type, {}])),
  };
  const words = `${route.method.toLowerCase()} ${route.path}`.split(/\W+/).filter(Boolean);
  return {
    operationId: words.map((word, at) => (at === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join(""),
    summary: route.summary,
    parameters,
    requestBody: request && { required: true, content: request },
    responses: {
      [route.status ?? 200]: {
        description: route.status === 405 ? "Refused." : "Success.",
        content: Object.keys(answers).length > 0 ? answers : undefined,
      },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}
