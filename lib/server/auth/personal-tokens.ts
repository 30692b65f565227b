import { createHmac, randomBytes } from "node:crypto";
import type { User } from "../../model/api";
import type { NewToken, PersonalToken } from "../../model/api/tokens";
import { conflict, notFound } from "../api-error";
import { type Catalogue, isoTime, type TokenRow } from "../catalogue/schema";
import { randomId } from "../ids";
import type { Settings } from "../settings";
import type { Identity } from "./users";

/** Lets secret scanners, and people, tell what a token is for. */
const PREFIX = "gatherline_";
const HOUR_MS = 3_600_000;
const MOST_PER_USER = 50;

/** Tokens that stand for a single sign-on user in scripts. Only their digests are stored. */
export class PersonalTokens {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly settings: Settings,
  ) {}

  async create({ admin: _, ...identity }: User, name: string, days: number): Promise<NewToken> {
    if ((await this.list(identity.id)).length >= MOST_PER_USER) {
      throw conflict(`You have ${MOST_PER_USER} tokens. Revoke one that you no longer use.`);
    }
    const secret = PREFIX + randomBytes(32).toString("base64url");
    const row: TokenRow = {
      id: randomId(),
      digest: this.digest(secret),
      name,
      owner_id: identity.id,
      identity: JSON.stringify(identity),
      created_at: Date.now(),
      expires_at: Date.now() + days * 24 * HOUR_MS,
      last_used_at: null,
    };
    await this.catalogue.insertInto("tokens").values(row).execute();
    return { ...describe(row), secret };
  }

  /** Those that have not expired, newest first; with null, everyone's. */
  async list(ownerId: string | null): Promise<PersonalToken[]> {
    const all = this.catalogue.selectFrom("tokens").selectAll().where("expires_at", ">", Date.now());
    const chosen = ownerId === null ? all : all.where("owner_id", "=", ownerId);
    return (await chosen.orderBy("created_at", "desc").execute()).map(describe);
  }

  async revoke(user: User, id: string): Promise<void> {
    const any = this.catalogue.deleteFrom("tokens").where("id", "=", id);
    const { numDeletedRows } = await (user.admin ? any : any.where("owner_id", "=", user.id)).executeTakeFirst();
    if (numDeletedRows === 0n) throw notFound("You have no such token. It may have been revoked already.");
  }

  async identityOf(secret: string): Promise<Identity | null> {
    if (!this.settings.oidc || !secret.startsWith(PREFIX)) return null;
    const now = Date.now();
    const row = await this.catalogue
      .selectFrom("tokens")
      .selectAll()
      .where("digest", "=", this.digest(secret))
      .where("expires_at", ">", now)
      .executeTakeFirst();
    if (!row) return null;
    if (now - (row.last_used_at ?? 0) > HOUR_MS) {
      await this.catalogue.updateTable("tokens").set({ last_used_at: now }).where("id", "=", row.id).execute();
    }
    return JSON.parse(row.identity);
  }

  /** A sign-in is the only time that the provider tells a user's groups. */
  async follow(identity: Identity): Promise<void> {
    await this.catalogue
      .updateTable("tokens")
      .set({ identity: JSON.stringify(identity) })
      .where("owner_id", "=", identity.id)
      .execute();
  }

  async forgetExpired(): Promise<void> {
    await this.catalogue.deleteFrom("tokens").where("expires_at", "<", Date.now()).execute();
  }

  /** A new provider or required group ends every token, as it does every session. */
  private digest(secret: string): string {
    const { oidc } = this.settings;
    const terms = JSON.stringify([oidc?.issuer, oidc?.clientId, oidc?.requiredGroup]);
    return createHmac("sha256", terms).update(secret).digest("hex");
  }
}

function describe({ id, name, identity, created_at, expires_at, last_used_at }: TokenRow): PersonalToken {
  return {
    id,
    name,
    owner: (JSON.parse(identity) as Identity).login,
    createdAt: isoTime(created_at),
    expiresAt: isoTime(expires_at),
    lastUsedAt: last_used_at === null ? null : isoTime(last_used_at),
  };
}
