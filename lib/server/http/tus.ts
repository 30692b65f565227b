// What tus 1.0.0 asks of every request and answer, whichever route or refusal it meets.
import { API_ROOT } from "../../model/api";

export const TUS_VERSION = "1.0.0";

const TUS_PATH = new RegExp(`^${API_ROOT}/(?:uploads|archives/[^/]+/uploads/[^/]+)$`);

function isTus({ url }: Request): boolean {
  return TUS_PATH.test(new URL(url).pathname);
}

/** Clients behind a proxy that lets no PATCH or DELETE through name the method in a header of a POST. */
export function methodOf(request: Request): string {
  const named = request.method === "POST" && isTus(request) ? request.headers.get("x-http-method-override") : null;
  return named?.toUpperCase() ?? request.method;
}

export function tusErrorHeaders(request: Request, status: number): Record<string, string> {
  if (!isTus(request)) return {};
  return { "Tus-Resumable": TUS_VERSION, ...(status === 412 ? { "Tus-Version": TUS_VERSION } : {}) };
}
