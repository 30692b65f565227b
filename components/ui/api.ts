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

/** `path` is under /api/v1, with or without that prefix. */
export function apiUrl(path: string, query?: Query): string {
  return withQuery(path.startsWith(API_ROOT) ? path : API_ROOT + path, query);
}

export interface ApiRequest {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Query;
  body?: unknown;
  signal?: AbortSignal;
}

/** A successful response, or an ApiError with the server's own message. */
export async function apiResponse(path: string, { method, query, body, signal }: ApiRequest = {}): Promise<Response> {
  const json =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(apiUrl(path, query), { method, signal, ...json }).catch(() => {
    signal?.throwIfAborted();
    throw new ApiError(0, "unreachable", "The server cannot be reached. Check that it is running, then try again.");
  });
  if (response.ok) return response;
  const answer: unknown = await response.json().catch(() => null);
  throw new ApiError(
    response.status,
    textAt(answer, "error", "code") ?? "unknown",
    textAt(answer, "error", "message") ?? `The server answered with status ${response.status}.`,
  );
}

export async function api<Answer>(path: string, request?: ApiRequest): Promise<Answer> {
  const response = await apiResponse(path, request);
  return (response.status === 204 ? undefined : await response.json()) as Answer;
}

export interface ApiOptions<Answer>
  extends Pick<UseQueryOptions<Answer, ApiError>, "refetchInterval" | "staleTime" | "refetchOnWindowFocus"> {
  /** Keeps showing the last answer while the next one loads. */
  keepPrevious?: boolean;
}

/** The start of the cache key of every request to this path. */
export function apiKey(path: string): string[] {
  return [apiUrl(path)];
}

/** A cached GET that is cancelled when the user moves on. A null path asks nothing. */
export function useApi<Answer>(
  path: string | null,
  query?: Query,
  { keepPrevious, ...options }: ApiOptions<Answer> = {},
): UseQueryResult<Answer, ApiError> {
  return useQuery<Answer, ApiError>({
    queryKey: [...apiKey(path ?? ""), withQuery("", query)],
    queryFn: ({ signal }) => api<Answer>(path ?? "", { query, signal }),
    enabled: path !== null,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

export interface Paged<Page, Row> {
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
export function usePagedApi<Page extends { next: string | null }, Row>(
  path: string | null,
  query: Query,
  rowsOf: (page: Page) => readonly Row[],
  options: { refetchInterval?: number | false; staleTime?: number } = {},
): Paged<Page, Row> {
  const { data, error, isPending, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: [...apiKey(path ?? ""), withQuery("", query), "pages"],
    queryFn: ({ pageParam, signal }) => api<Page>(path ?? "", { query: { ...query, cursor: pageParam }, signal }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    enabled: path !== null,
    placeholderData: keepPreviousData,
    ...options,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: callers pass rowsOf inline, and it only picks a field
  const rows = useMemo(() => data?.pages.flatMap((page) => rowsOf(page)) ?? [], [data]);
  const loadMore = useCallback(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);
  return {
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
