import { ApiError } from "../api-error";
import { isLoopback, type Settings } from "../settings";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/** Against DNS rebinding: a page whose own name resolves to 127.0.0.1 would otherwise read this server. */
export function checkHost(request: Request, settings: Settings): void {
  const { hostname } = new URL(request.url);
  if (!isLoopback(settings.host) || isLoopback(hostname) || hostname === settings.publicUrl?.hostname) return;
  const message = "This server answers only as localhost. Behind a proxy, set GATHERLINE_PUBLIC_URL to its address.";
  throw new ApiError(403, "foreign_host", message);
}

/** Against other sites' pages acting in a user's name. Scripts send no Origin, and pass. */
export function checkOrigin(request: Request, { publicUrl }: Settings): void {
  if (SAFE_METHODS.includes(request.method)) return;
  const origin = request.headers.get("origin");
  const { host } = new URL(request.url);
  // A proxy may have ended TLS, so only the public URL tells the scheme.
  const own = host === publicUrl?.host ? [] : [`http://${host}`, `https://${host}`];
  const allowed =
    origin === null
      ? !["cross-site", "same-site"].includes(request.headers.get("sec-fetch-site") ?? "")
      : origin === publicUrl?.origin || own.includes(origin);
  if (allowed) return;
  const message = "A page of another site may change nothing here. Behind a proxy, set GATHERLINE_PUBLIC_URL.";
  throw new ApiError(403, "foreign_origin", message);
}

export const SECURITY_HEADERS: Readonly<Record<string, string>> = {
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
};

/** For answers that are no pages of ours: should one be opened as a page, nothing in it runs or loads. */
export const INERT_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox";

/** Only our scripts run, and nothing is loaded from or sent to another origin. Virtual lists need inline styles. */
export function pagePolicy(nonce: string, development: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${development ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
