import {
  keepPreviousData,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { useCallback, useMemo } from "react";
import { API_ROOT } from "@/lib/model/api";
import { textAt } from "@/lib/model/json";
import { type Query, withQuery } from "@/lib/model/view";
import { sentencesInZone } from "@/lib/model/zone";
// biome-ignore lint/style/noRestrictedImports: a type, of which nothing reaches the browser
import type { Answers } from "@/lib/server/routes/table";
import { useZone } from "./use-view";

type PathOf<Route, Method extends string = string> = Route extends `${Method} ${infer Path}` ? Path : never;
type ApiPath = PathOf<keyof Answers>;
type GetPath = PathOf<keyof Answers, "GET">;
type Got<Path extends GetPath> = Answers[`GET ${Path}`];
type PagedPath = { [Path in GetPath]: Got<Path> extends { next: string | null } ? Path : never }[GetPath];

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never;
/** The path's parameters. All other values make the query. */
type Values<Path> = Record<ParamsOf<Path>, string> & Query;

/** The server's own words for this are meant for scripts. */
export const SESSION_ENDED =
  "Your session has ended. Sign in again; to keep what you have typed, do so in another tab and then try again here.";

export class ApiError extends Error {
  override readonly name = "ApiError";

  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  get transient(): boolean {
    return this.status === 0 || this.status === 502 || this.status === 503 || this.status === 504;
  }
}

export function apiUrl<Path extends ApiPath>(path: Path, values: Values<Path>): string {
  return urlOf(path, values);
}

function urlOf(pattern: string, values: Query): string {
  const query = { ...values };
  const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
    delete query[name];
    return encodeURIComponent(String(values[name]));
  });
  return withQuery(API_ROOT + path, query);
}

interface ApiRequest {
  body?: unknown;
  signal?: AbortSignal;
}

/** A successful response, or an ApiError with the server's own message. */
export async function apiResponse(
  url: string,
  { method, body, signal }: ApiRequest & { method?: string } = {},
): Promise<Response> {
  const json =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(url, { method, signal, ...json }).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError(0, "unreachable", "The server cannot be reached. Check that it is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new ApiError(401, "unauthenticated", SESSION_ENDED);
  const answer: unknown = await response.json().catch(() => null);
  throw new ApiError(
    response.status,
    textAt(answer, "error", "code") ?? "unknown",
    textAt(answer, "error", "message") ?? `The server answered with status ${response.status}.`,
  );
}

async function answerAt<Answer>(url: string, request: ApiRequest & { method?: string }): Promise<Answer> {
  const response = await apiResponse(url, request);
  return response.status === 204 ? (undefined as Answer) : response.json();
}

/** Calls a route of the server's table: `api("PATCH /archives/{id}", { id }, { body })`. */
export function api<Route extends keyof Answers>(
  route: Route,
  values: Values<Route>,
  request?: ApiRequest,
): Promise<Answers[Route]> {
  const [method, path = ""] = route.split(" ");
  return answerAt(urlOf(path, values), { ...request, method });
}

export interface ApiOptions<Answer>
  extends Pick<UseQueryOptions<Answer, ApiError>, "refetchInterval" | "staleTime" | "refetchOnWindowFocus"> {
  /** Keeps showing the last answer while the next one loads. */
  keepPrevious?: boolean;
}

/** The cache key of a request. With the path's parameters alone, it stands for every query of that path. */
export function apiKey<Path extends GetPath>(path: Path, values: Values<Path> | null): string[] {
  return values ? urlOf(path, values).split("?") : [];
}

/** Puts the times in an answer's sentences in the chosen zone, so that no component has to. */
function useInZone(): <Answer>(answer: Answer) => Answer {
  const zone = useZone();
  return useCallback((answer) => sentencesInZone(answer, zone), [zone]);
}

/** A cached GET that is cancelled when the user moves on. With null for its values, it asks nothing. */
export function useApi<Path extends GetPath>(
  path: Path,
  values: Values<Path> | null,
  { keepPrevious, ...options }: ApiOptions<Got<Path>> = {},
): UseQueryResult<Got<Path>, ApiError> {
  return useQuery<Got<Path>, ApiError>({
    queryKey: apiKey(path, values),
    queryFn: ({ signal }) => answerAt(urlOf(path, values ?? {}), { signal }),
    enabled: values !== null,
    select: useInZone(),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

export interface Paged<Page, Row> {
  /** Changes with the query, and not with further pages. */
  key: string;
  rows: Row[];
  /** The first page, for totals and the like. */
  first: Page | undefined;
  error: ApiError | null;
  isPending: boolean;
  isFetching: boolean;
  hasMore: boolean;
  loadMore(): void;
  refetch(): void;
}

/** Follows `next` cursors on demand. The last rows stay while a changed query loads. */
export function usePagedApi<Path extends PagedPath, Row>(
  path: Path,
  values: Values<Path>,
  rowsOf: (page: Got<Path>) => readonly Row[],
  options: { refetchInterval?: number | false; staleTime?: number } = {},
): Paged<Got<Path>, Row> {
  const inZone = useInZone();
  const { data, error, isPending, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: [...apiKey(path, values), "pages"],
    queryFn: ({ pageParam, signal }) =>
      answerAt<Got<Path> & { next: string | null }>(urlOf(path, { ...values, cursor: pageParam }), { signal }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    ...options,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: callers pass rowsOf inline, and it only picks a field
  const rows = useMemo(() => inZone(data?.pages.flatMap((page) => rowsOf(page)) ?? []), [data, inZone]);
  const loadMore = useCallback(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);
  return {
    key: urlOf(path, values),
    rows,
    first: data?.pages[0],
    error: error as ApiError | null,
    isPending,
    isFetching,
    hasMore: hasNextPage,
    loadMore,
    refetch: () => void refetch(),
  };
}
