import { API_ROOT, signInPath, type User } from "../../model/api";
import { ApiError, badRequest, notFound } from "../api-error";
import { viewableArchive } from "../auth/access";
import { checkHost, checkOrigin } from "../auth/guards";
import { SignIn } from "../auth/sign-in";
import { ROUTES } from "../routes";
import { findLink } from "../routes/links";
import type { Services } from "../services";
import { routedPath } from "./aliases";
import { Dispatcher } from "./dispatch";
import { errorResponse, toApiError } from "./errors";
import { answerOperations } from "./operations";
import { escapeHtml, plainPage, redirect } from "./plain-page";

export function isApiPath(path: string): boolean {
  return path === API_ROOT || routedPath(path).startsWith(`${API_ROOT}/`);
}

/** What every request passes first, for pages and for the API alike. */
export class Gateway {
  readonly api: Dispatcher;
  private readonly signIn: SignIn;

  constructor(private readonly services: Services) {
    this.api = new Dispatcher(services, ROUTES);
    this.signIn = new SignIn(services);
  }

  /** The user, if the request may go on to a page or the API. Otherwise the answer: a refusal, or one of our own. */
  async admit(request: Request): Promise<User | Response> {
    const { settings, sessions, log } = this.services;
    const { pathname, search } = new URL(request.url);
    const inBrowser = !isApiPath(pathname) && !!request.headers.get("accept")?.includes("text/html");
    try {
      checkHost(request, settings);
      checkOrigin(request, settings);
      checkEscapes(pathname);
      const open = pathname === "/healthz" ? answerOperations(this.services, pathname) : this.signIn.handle(request);
      const answer = await open;
      if (answer) return answer;
      const user = await sessions.userOf(request);
      if (!user && inBrowser) return redirect(signInPath(pathname + search));
      if (!user) {
        const message = "Sign in at /signin, or send a token as the header Authorization: Bearer <token>.";
        throw new ApiError(401, "unauthenticated", message);
      }
      if (pathname.startsWith("/s/")) return await this.followLink(pathname.slice("/s/".length), user);
      if (pathname.startsWith("/api/") && !isApiPath(pathname)) throw notFound(`The API is under ${API_ROOT}.`);
      return (await answerOperations(this.services, pathname)) ?? user;
    } catch (error) {
      const refusal = toApiError(error, log);
      if (refusal.status === 403) log.warn({ code: refusal.code }, "request refused");
      if (!inBrowser) return errorResponse(refusal, request);
      const content = `<p>${escapeHtml(refusal.message)}</p><a class="button" href="/">Go to the archives</a>`;
      return plainPage(refusal.status, "Gatherline cannot open this", content);
    }
  }

  private async followLink(code: string, user: User): Promise<Response> {
    const { catalogue } = this.services;
    const link = await findLink(catalogue, code, (id) => viewableArchive(catalogue, user, id));
    return redirect(link.view);
  }
}

function checkEscapes(path: string): void {
  try {
    decodeURIComponent(path);
  } catch {
    throw badRequest("The path has a malformed % escape. Check that the link is whole.");
  }
}
