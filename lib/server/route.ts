import type { z } from "zod";
import type { ArchiveDetails, Note, User, Verdict } from "../model/api";
import type { FoundFinding } from "../model/api/findings";
import type { ArchiveIndex } from "../store/archive-index";
import type { ArchiveRow } from "./catalogue/schema";
import type { IdFilter } from "./marks/moved-ids";
import type { Services } from "./services";

export type Method = "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";

/** An archive that the user may see, with its index ready until the request ends. */
export interface OpenArchive {
  archive: ArchiveDetails;
  index: ArchiveIndex;
  notes(): Promise<Note[]>;
  verdicts(): Promise<Verdict[]>;
  /** For an earlier id, the finding that took its place. Refuses an id that leads nowhere. */
  finding(findingId: string): Promise<FoundFinding>;
  /** Leads the ids in a filter of log lines on, if they are an earlier index's. */
  withTodaysIds<Filter extends IdFilter>(filter: Filter): Promise<Filter>;
}

export interface RouteContext<Params = unknown, Query = unknown, Body = unknown> {
  request: Request;
  params: Params;
  query: Query;
  body: Body;
  user: User;
  /** Aborted when the client goes away: pass it to every query. */
  signal: AbortSignal;
  /** The catalogue's row for an archive that the user may see, in whatever state it is. */
  findArchive(id: string): Promise<ArchiveRow>;
  /** Checks access; refuses an archive that is unknown, failed or still indexing, with a clear message. */
  openArchive(id: string): Promise<OpenArchive>;
  /** Answers another request, as the same user. */
  dispatch(request: Request): Promise<Response>;
  services: Services;
}

interface RouteShape<Params, Query, Body, Result> {
  method: Method;
  /** Under /api/v1, with parameters in braces: "/archives/{id}/timeline". */
  path: string;
  /** One sentence for the OpenAPI description. */
  summary: string;
  params?: z.ZodType<Params>;
  /** A `z.object` over the query's strings. Empty values count as absent; see ./query for common fields. */
  query?: z.ZodType<Query>;
  /** For a JSON body. */
  body?: z.ZodType<Body>;
  /** Describes the JSON answer. Answers are not parsed with it. */
  response?: z.ZodType<Result>;
  /** The media type of a body that the handler reads itself. */
  consumes?: string;
  /** Media types of answers that are not JSON. */
  produces?: readonly string[];
  /** Of a success; 200 by default, and 204 when the handler returns nothing. */
  status?: number;
}

/** A value is sent as JSON. A Response is sent as it is, and logged as an export of every archive that was opened. */
type Answer<Result> = NoInfer<Result> | Response | Promise<NoInfer<Result> | Response>;

export interface Route extends RouteShape<unknown, unknown, unknown, unknown> {
  handle(context: RouteContext): unknown;
}

/** A route whose type remembers its answer, which is how the browser's client knows it. */
export interface TypedRoute<Verb extends Method, Path extends string, Result> extends Route {
  method: Verb;
  path: Path;
  response?: z.ZodType<Result>;
}

/** Throw QueryError for a 400, and ApiError for any other refusal. */
export function defineRoute<
  Verb extends Method,
  Path extends string,
  Params = Record<string, string>,
  Query = unknown,
  Body = unknown,
  Result = unknown,
>(
  route: RouteShape<Params, Query, Body, Result> & {
    method: Verb;
    path: Path;
    handle(context: RouteContext<Params, Query, Body>): Answer<Result>;
  },
): TypedRoute<Verb, Path, Result> {
  return route as TypedRoute<Verb, Path, Result>;
}

/** A route that reads the index of the archive in its path. */
export function defineArchiveRoute<
  Verb extends Method,
  Path extends `/archives/{id}${string}`,
  Params = { id: string },
  Query = unknown,
  Body = unknown,
  Result = unknown,
>(
  route: RouteShape<Params, Query, Body, Result> & {
    method: Verb;
    path: Path;
    handle(context: RouteContext<Params, Query, Body> & OpenArchive): Answer<Result>;
  },
): TypedRoute<Verb, Path, Result> {
  return defineRoute<Verb, Path, Params, Query, Body, Result>({
    ...route,
    async handle(context) {
      const opened = await context.openArchive((context.params as { id: string }).id);
      return route.handle({ ...context, ...opened });
    },
  });
}

/** A file for the browser to save. Any text is safe as its name. */
export function download(body: BodyInit, contentType: string, fileName: string): Response {
  const plain = fileName.replace(/[^\w.-]+/g, "_");
  const exact = [...Buffer.from(fileName.replace(/[/\\\p{Cc}]/gu, "_"))]
    .map((byte) => `%${byte.toString(16).padStart(2, "0")}`)
    .join("");
  return new Response(body, {
    headers: {
      "Content-Type": contentType,
      "Content-Disposition": `attachment; filename="${plain}"${plain === fileName ? "" : `; filename*=UTF-8''${exact}`}`,
    },
  });
}
