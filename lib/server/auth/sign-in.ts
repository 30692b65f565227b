import { signInPath } from "../../model/api";
import { ApiError } from "../api-error";
import { readSmallBody } from "../http/bodies";
import { toApiError } from "../http/errors";
import { escapeHtml, plainPage, redirect } from "../http/plain-page";
import { localView } from "../http/views";
import type { Services } from "../services";
import { cookie, readCookie } from "./cookies";
import type { OidcClient, PendingSignIn } from "./oidc";
import { type Identity, signInMethod, tokenIdentity } from "./users";

const OIDC_START = "/signin/oidc";
const OIDC_CALLBACK = "/signin/callback";
const PENDING_SECONDS = 600;

/** The pages under /signin. Each carries `next`, the view that was asked for, through to the end. */
export class SignIn {
  private oidc: Promise<OidcClient> | null = null;

  constructor(private readonly services: Services) {}

  /** Null for a path that is not ours. */
  async handle(request: Request): Promise<Response | null> {
    const url = new URL(request.url);
    if (!["/signin", OIDC_START, OIDC_CALLBACK].includes(url.pathname)) return null;
    const attempt = { next: viewOrHome(url.searchParams.get("next")) };
    if (signInMethod(this.services.settings) === "none") return redirect(attempt.next);
    try {
      if (url.pathname === OIDC_START) return await this.leaveForProvider(url, attempt.next);
      if (url.pathname === OIDC_CALLBACK) return await this.returnFromProvider(request, attempt);
      if (request.method === "POST") return await this.withToken(request, attempt);
      return this.page(200, attempt.next);
    } catch (error) {
      const { status, code, message } = toApiError(error, this.services.log);
      this.services.log.warn({ code }, "sign-in refused");
      return this.page(status, attempt.next, message);
    }
  }

  private async withToken(request: Request, attempt: { next: string }): Promise<Response> {
    const form = new URLSearchParams(await readSmallBody(request));
    attempt.next = viewOrHome(form.get("next"));
    if (!this.services.sessions.isToken(form.get("token")?.trim() ?? "")) {
      throw new ApiError(401, "sign_in_failed", "That is not this server's token. Ask whoever runs it.");
    }
    const name = (form.get("name") ?? "")
      .replace(/\p{Cc}/gu, " ")
      .trim()
      .slice(0, 80);
    return this.admit(tokenIdentity(name), attempt.next);
  }

  private async leaveForProvider(url: URL, next: string): Promise<Response> {
    const { settings } = this.services;
    const { url: provider, pending } = await (await this.client()).begin(this.callbackUrl(url));
    // A cookie holds 4 KB, so a long view is kept in several.
    const pieces =
      Buffer.from(JSON.stringify({ ...pending, next }))
        .toString("base64url")
        .match(/.{1,3500}/g) ?? [];
    const cookies = pieces.map((piece, at) =>
      cookie(settings, pendingCookie(pending.state, at), piece, PENDING_SECONDS),
    );
    return redirect(provider.href, cookies);
  }

  private async returnFromProvider(request: Request, attempt: { next: string }): Promise<Response> {
    const url = new URL(request.url);
    const state = url.searchParams.get("state") ?? "";
    const pieces: string[] = [];
    for (let piece = readCookie(request, pendingCookie(state, 0)); piece; ) {
      pieces.push(piece);
      piece = readCookie(request, pendingCookie(state, pieces.length));
    }
    const pending = parsePending(pieces.join(""));
    attempt.next = viewOrHome(pending.next);
    const identity = await (await this.client()).finish(new URL(url.search, this.callbackUrl(url)), pending);
    const spent = pieces.map((_, at) => cookie(this.services.settings, pendingCookie(state, at), "", 0));
    return this.admit(identity, attempt.next, spent);
  }

  private async admit(identity: Identity, next: string, cookies: string[] = []): Promise<Response> {
    const session = await this.services.sessions.begin(identity);
    this.services.log.info({ user: identity.login }, "signed in");
    return redirect(next, [session, ...cookies]);
  }

  private client(): Promise<OidcClient> {
    const { oidc } = this.services.settings;
    if (!oidc) throw new ApiError(404, "not_found", "This server has no single sign-on. Use its token.");
    this.oidc ??= import("./oidc").then((module) => new module.OidcClient(oidc));
    return this.oidc;
  }

  private callbackUrl(url: URL): URL {
    return new URL(OIDC_CALLBACK, this.services.settings.publicUrl ?? url);
  }

  private page(status: number, next: string, problem?: string): Response {
    const { oidc, token } = this.services.settings;
    const form = `<form method="post" action="${escapeHtml(signInPath(next))}">
<input type="hidden" name="next" value="${escapeHtml(next)}">
<label>Your name, to sign your notes<input name="name" autocomplete="name" maxlength="80"></label>
<label>Token<input name="token" type="password" autocomplete="current-password" required></label>
<button>Sign in</button></form>`;
    const start = escapeHtml(`${OIDC_START}?next=${encodeURIComponent(next)}`);
    const content = [
      problem ? `<p role="alert">${escapeHtml(problem)}</p>` : "",
      next === "/" ? "" : "<p>Afterwards you return to the view that you opened.</p>",
      oidc ? `<a class="button" href="${start}">Continue with single sign-on</a>` : form,
      oidc && token ? `<details><summary>Use the token instead</summary>${form}</details>` : "",
    ];
    return plainPage(status, "Sign in to Gatherline", content.join(""));
  }
}

function viewOrHome(text: unknown): string {
  return (typeof text === "string" && localView(text)) || "/";
}

/** Named by the attempt, so that two tabs can sign in at once. */
function pendingCookie(state: string, piece: number): string {
  return `gatherline_signin_${state.replace(/\W/g, "").slice(0, 10)}_${piece}`;
}

function parsePending(encoded: string): PendingSignIn & { next: unknown } {
  try {
    const { state, nonce, verifier, next } = JSON.parse(Buffer.from(encoded, "base64url").toString());
    return { state: String(state), nonce: String(nonce), verifier: String(verifier), next };
  } catch {
    throw new ApiError(400, "sign_in_failed", "The sign-in took too long, or cookies are blocked. Try again.");
  }
}
