// Each answer of the API is stated once in this folder, as a schema. Its type is inferred, for server and browser alike.
export * from "./archives";
export * from "./notes";
export * from "./session";

export const API_ROOT = "/api/v1";

/** Where to send the browser after a 401. It comes back to `view`, a path with its query. */
export function signInPath(view: string): string {
  return `/signin?next=${encodeURIComponent(view)}`;
}
