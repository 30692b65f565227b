import type { z } from "zod";
import type { ArchiveLinks, Query } from "../../model/view";
import type { Answers } from "../routes/table";

/** Calls a route of the API as the assistant's user. A refusal is thrown with the route's own message. */
export type Ask = <Route extends keyof Answers>(
  route: Route,
  values?: Query,
  body?: unknown,
) => Promise<Answers[Route]>;

export interface ToolContext {
  ask: Ask;
  /** The archive that was named, or the only one. `ask` fills it into paths by itself. */
  id: string;
  /** Paths in the dashboard. Whatever is in a field named `link` is made absolute. */
  links: ArchiveLinks;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  /** It is about one archive, and so also takes `archive`, unless this is false. */
  perArchive?: false;
  input: Shape;
  run(input: z.infer<z.ZodObject<Shape>>, context: ToolContext): Promise<object>;
}

export function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool {
  return tool as Tool;
}
