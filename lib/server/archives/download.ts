import { unescape as unescaped } from "node:querystring";
import { messageOf } from "../../model/errors";
import { ApiError, badRequest } from "../api-error";

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Download {
  fileName: string;
  size: number | null;
  body: ReadableStream<Uint8Array>;
}

export function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** A URL's password and query are often what grants access, so no message has them. */
export function shownUrl(text: string): string {
  return text.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "");
}

/** An entry is a host as a URL has it, with its port unless that is the usual one. "*.example.com" is all below it. */
export function isListed({ host }: URL, hosts: readonly string[]): boolean {
  return hosts.some((entry) => (entry.startsWith("*.") ? host.endsWith(entry.slice(1)) : host === entry));
}

/** Asks no host that is not among `hosts`, after a redirect either; null allows any. The download ends with `use`. */
export async function withDownload<Result>(
  address: string,
  hosts: readonly string[] | null,
  use: (download: Download) => Promise<Result>,
): Promise<Result> {
  if (!isUrl(address) || !URL.canParse(address))
    throw badRequest("Give a whole URL that starts with https:// or http://.");
  const url = new URL(address);
  const ended = new AbortController();
  try {
    const { headers, body } = await follow(url, hosts, ended.signal);
    const length = headers.has("content-encoding") ? null : headers.get("content-length");
    const fileName = unescaped(url.pathname).split("/").findLast(Boolean) ?? url.hostname;
    return await use({
      fileName: fileName.replace(/^\.+$|[\\\p{Cc}]/gu, "_").slice(-200),
      size: length === null ? null : Number(length),
      body: body ?? new Blob([]).stream(),
    });
  } finally {
    ended.abort();
  }
}

export function downloadFailed(address: string, cause: unknown): ApiError {
  const reason = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause) || "no connection";
  return new ApiError(
    502,
    "download_failed",
    `${shownUrl(address)} could not be downloaded: ${reason}. Check the link.`,
  );
}

async function follow(first: URL, hosts: readonly string[] | null, signal: AbortSignal): Promise<Response> {
  const login = first.username && Buffer.from(unescaped(`${first.username}:${first.password}`)).toString("base64");
  let url = new URL(first);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    if (hosts && !isListed(url, hosts)) {
      const subject = redirects > 0 ? `The link redirects to ${url.host}, which` : url.host;
      const message = `${subject} is not a host that this server imports from. Upload the file, or ask the operator to add it to GATHERLINE_IMPORT_HOSTS.`;
      throw new ApiError(403, "host_not_listed", message);
    }
    Object.assign(url, { username: "", password: "" });
    const headers = {
      "Accept-Encoding": "identity",
      ...(login && url.origin === first.origin && { Authorization: `Basic ${login}` }),
    };
    const response = await fetch(url, { redirect: "manual", headers, signal }).catch((error: unknown) => {
      throw downloadFailed(url.href, error);
    });
    if (response.ok && !response.headers.get("content-type")?.startsWith("text/html")) return response;
    if (response.ok)
      throw downloadFailed(url.href, "it is a web page, such as a sign-in or a folder's listing, and no file");
    await response.body?.cancel();
    const location = REDIRECTS.includes(response.status) ? response.headers.get("location") : null;
    if (!location || !URL.canParse(location, url.href))
      throw downloadFailed(url.href, `it answered with status ${response.status}`);
    const next = new URL(location, url);
    if (next.protocol !== "https:" && next.protocol !== url.protocol) {
      throw downloadFailed(url.href, `it redirects from ${url.protocol} to ${next.protocol}`);
    }
    url = next;
  }
  throw downloadFailed(first.href, `it redirects more than ${MOST_REDIRECTS} times`);
}
