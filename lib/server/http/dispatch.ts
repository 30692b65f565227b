import { API_ROOT, type User } from "../../model/api";
import { ApiError, badRequest, notFound } from "../api-error";
import { RequestArchives } from "../archives/request-archives";
import { isDiskFull } from "../disk-full";
import type { Route } from "../route";
import type { Services } from "../services";
import { routedPath } from "./aliases";
import { readSmallBody } from "./bodies";
import { errorResponse, toApiError } from "./errors";
import { objectSchemaOf } from "./openapi";
import { methodOf } from "./tus";
import { validate } from "./validate";

/** The status that nginx made customary for a client that left before its answer. */
const CLIENT_LEFT = 499;

interface Match {
  route: Route;
  params: Record<string, string>;
}

/** Finds a request's route, checks access and input, runs it, and records what happened. */
export class Dispatcher {
  private readonly listFields = new Map<Route, Set<string>>();

  constructor(
    private readonly services: Services,
    private readonly routes: readonly Route[],
  ) {
    for (const route of routes) {
      const fields = Object.entries(objectSchemaOf(route.query).properties).filter(
        ([, field]) => field.type === "array",
      );
      this.listFields.set(route, new Set(fields.map(([name]) => name)));
    }
  }

  async dispatch(request: Request, user: User, signal: AbortSignal): Promise<Response> {
    const { log, metrics } = this.services;
    const archives = new RequestArchives(this.services, user);
    const stopTimer = metrics.requests.startTimer();
    let match: Match | undefined;
    let response: Response;
    try {
      match = this.match(request);
      const matched = match;
      response = await this.despiteFullDisk(request, () => this.run(matched, request, user, signal, archives));
    } catch (error) {
      response = signal.aborted
        ? new Response(null, { status: CLIENT_LEFT })
        : errorResponse(toApiError(error, log), request);
    }
    const entry = { method: request.method, route: match?.route.path ?? "unknown", status: response.status };
    const ms = Math.round(stopTimer(entry) * 1000);
    const routine = request.method === "GET" && (response.ok || response.status === CLIENT_LEFT);
    log[routine ? "debug" : "info"]({ ...entry, ms, user: user.login, archive: archives.found[0]?.id }, "request");
    if (!response.body || archives.opened.length === 0 || isJson(response)) {
      archives.release();
      return response;
    }
    // An export may still be reading the index as it is sent.
    const { readable, writable } = new TransformStream();
    const release = (): void => archives.release();
    response.body.pipeTo(writable, { signal }).then(release, release);
    return new Response(readable, response);
  }

  /** Reading and deleting write a row or two, and are the way out of a full disk. */
  private async despiteFullDisk({ method }: Request, answer: () => Promise<Response>): Promise<Response> {
    try {
      return await answer();
    } catch (error) {
      const { spareRoom } = this.services;
      if (!spareRoom || !isDiskFull(error) || !["GET", "DELETE"].includes(method)) throw error;
      await spareRoom.giveUp();
      return answer();
    }
  }

  private match(request: Request): Match {
    const segments = routedPath(new URL(request.url).pathname)
      .slice(API_ROOT.length)
      .split("/")
      .map(decodeURIComponent);
    const matches = this.routes.flatMap((route) => {
      const params = paramsOf(route.path.split("/"), segments);
      return params ? [{ route, params }] : [];
    });
    // The most literal path wins, whatever the order of the table.
    matches.sort((a, b) => Object.keys(a.params).length - Object.keys(b.params).length);
    const match =
      matches.find(({ route }) => route.method === methodOf(request)) ??
      matches.find(({ route }) => route.method === "GET" && request.method === "HEAD");
    if (match) return match;
    if (matches.length === 0) throw notFound(`There is no such route. ${API_ROOT}/openapi.json lists them all.`);
    const methods = [...new Set(matches.map(({ route }) => route.method))].join(", ");
    throw new ApiError(405, "method_not_allowed", `This route takes ${methods}.`);
  }

  private async run(
    { route, params }: Match,
    request: Request,
    user: User,
    signal: AbortSignal,
    archives: RequestArchives,
  ): Promise<Response> {
    // Before anything else, and whether or not the handler asks: no route under an archive can forget the check.
    if (route.path.startsWith("/archives/{id}")) await archives.find(params.id as string);
    const result = await route.handle({
      request,
      params: route.params ? { ...params, ...(validate(route.params, params, "path") as object) } : params,
      query: route.query && validate(route.query, this.queryOf(route, request), "query"),
      body: route.body && validate(route.body, await readJson(request), "body"),
      user,
      signal,
      findArchive: (id) => archives.find(id),
      openArchive: (id) => archives.open(id),
      dispatch: (other) => this.dispatch(other, user, signal),
      services: this.services,
    });
    if (result === undefined) return new Response(null, { status: 204 });
    if (!(result instanceof Response)) return Response.json(result, { status: route.status ?? 200 });
    for (const archive of isJson(result) ? [] : archives.opened) {
      const what = `${route.path.split("/").at(-1)} as ${result.headers.get("content-type")?.split(";")[0]}`;
      await this.services.accessLog.record(user.login, "export", archive, what);
    }
    return result;
  }

  private queryOf(route: Route, request: Request): Record<string, string | string[]> {
    const query: Record<string, string | string[]> = Object.create(null);
    for (const [name, value] of new URL(request.url).searchParams) {
      if (value !== "") query[name] = this.listFields.get(route)?.has(name) ? [...(query[name] ?? []), value] : value;
    }
    return { ...query };
  }
}

function isJson({ headers }: Response): boolean {
  return !!headers.get("content-type")?.startsWith("application/json") && !headers.has("content-disposition");
}

/** A last `{rest}` takes all further segments, or none. */
function paramsOf(pattern: string[], segments: string[]): Record<string, string> | null {
  if (pattern.at(-1) === "{rest}") {
    const params = paramsOf(pattern.slice(0, -1), segments.slice(0, pattern.length - 1));
    return params && { ...params, rest: segments.slice(pattern.length - 1).join("/") };
  }
  if (pattern.length !== segments.length) return null;
  const params: Record<string, string> = {};
  for (const [position, part] of pattern.entries()) {
    const segment = segments[position] as string;
    if (part.startsWith("{") && segment !== "" && !segment.includes("\0")) params[part.slice(1, -1)] = segment;
    else if (part !== segment) return null;
  }
  return params;
}

async function readJson(request: Request): Promise<unknown> {
  const text = await readSmallBody(request);
  try {
    return JSON.parse(text);
  } catch {
    throw badRequest(`The body must be JSON. ${API_ROOT}/openapi.json describes it.`);
  }
}
