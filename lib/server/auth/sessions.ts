import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { User } from "../../model/api";
import type { Catalogue } from "../catalogue/schema";
import type { Settings } from "../settings";
import { cookie, readCookie } from "./cookies";
import { PersonalTokens } from "./personal-tokens";
import { type Identity, LOCAL_USER, signInMethod, tokenIdentity, withRole } from "./users";

const SESSION_COOKIE = "gatherline_session";

/** Sessions are rows in the catalogue: every server knows them, and signing out really ends one. */
export class Sessions {
  readonly tokens: PersonalTokens;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly settings: Settings,
  ) {
    this.tokens = new PersonalTokens(catalogue, settings);
  }

  /** Null for a request that is not signed in. */
  async userOf(request: Request): Promise<User | null> {
    if (signInMethod(this.settings) === "none") return LOCAL_USER;
    const bearer = await this.bearerOf(request);
    if (bearer) return withRole(bearer, this.settings);
    const secret = readCookie(request, SESSION_COOKIE);
    if (!secret) return null;
    const session = await this.catalogue
      .selectFrom("sessions")
      .select("identity")
      .where("digest", "=", this.digest(secret))
      .where("expires_at", ">", Date.now())
      .executeTakeFirst();
    return session ? withRole(JSON.parse(session.identity), this.settings) : null;
  }

  /** Whom the request's token stands for, be it the server's or a personal one. */
  async bearerOf(request: Request): Promise<Identity | null> {
    const secret = /^Bearer (.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1]?.trim();
    if (secret === undefined) return null;
    return this.isToken(secret) ? tokenIdentity() : this.tokens.identityOf(secret);
  }

  isToken(candidate: string): boolean {
    const hash = (text: string): Buffer => createHash("sha256").update(text).digest();
    return this.settings.token !== null && timingSafeEqual(hash(candidate), hash(this.settings.token));
  }

  /** Returns the Set-Cookie value. */
  async begin(identity: Identity): Promise<string> {
    const secret = randomBytes(32).toString("base64url");
    const seconds = this.settings.sessionHours * 3600;
    await this.catalogue
      .insertInto("sessions")
      .values({
        digest: this.digest(secret),
        identity: JSON.stringify(identity),
        expires_at: Date.now() + seconds * 1000,
      })
      .execute();
    await this.tokens.follow(identity);
    return cookie(this.settings, SESSION_COOKIE, secret, seconds);
  }

  /** Returns the Set-Cookie value. */
  async end(request: Request): Promise<string> {
    const secret = readCookie(request, SESSION_COOKIE);
    if (secret) await this.catalogue.deleteFrom("sessions").where("digest", "=", this.digest(secret)).execute();
    return cookie(this.settings, SESSION_COOKIE, "", 0);
  }

  async forgetExpired(): Promise<void> {
    await this.tokens.forgetExpired();
    await this.catalogue.deleteFrom("sessions").where("expires_at", "<", Date.now()).execute();
  }

  /** A backup holds no usable cookie, and a new token, provider or required group signs everyone out. */
  private digest(secret: string): string {
    const { token, oidc } = this.settings;
    const terms = JSON.stringify([token, oidc?.issuer, oidc?.clientId, oidc?.requiredGroup]);
    return createHmac("sha256", terms).update(secret).digest("hex");
  }
}
