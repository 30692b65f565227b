import type { Session, User } from "../../model/api";
import type { Settings } from "../settings";

/** Who signed in. Whether they are an admin is decided at each request, by the settings of the day. */
export type Identity = Omit<User, "admin">;

/** Whoever sits at a server that has no sign-in. */
export const LOCAL_USER: User = { id: "local", login: "local", name: "Local user", groups: [], admin: true };

const TOKEN_ID = "token";
const OIDC_ID_PREFIX = "oidc:";

export function signInMethod({ oidc, token }: Settings): Session["signIn"] {
  return oidc ? "oidc" : token ? "token" : "none";
}

/** The name is the holder's own claim, so the login shows that it came with the token. */
export function tokenIdentity(name?: string): Identity {
  return { id: TOKEN_ID, login: name ? `${name} (token)` : TOKEN_ID, name: name || "Token user", groups: [] };
}

export function oidcUserId(subject: string): string {
  return OIDC_ID_PREFIX + subject;
}

export function isOidcUser({ id }: Identity): boolean {
  return id.startsWith(OIDC_ID_PREFIX);
}

/** Whether a list of logins has this user. "token" means the token alone, whatever names a provider hands out. */
export function isNamed(user: Identity, logins: readonly string[]): boolean {
  if (user.id === TOKEN_ID) return logins.includes(TOKEN_ID);
  // A list may name someone by the subject, which is the login whenever the provider's claims give no other.
  const names = (login: string): boolean =>
    login.toLowerCase() === user.login.toLowerCase() || oidcUserId(login) === user.id;
  return logins.some((login) => login !== TOKEN_ID && names(login));
}

/** Where the token is the only way in, its holders are one person to the server, who must be able to do everything. */
export function withRole(identity: Identity, { oidc, admins, adminGroup }: Settings): User {
  const admin = !oidc || isNamed(identity, admins) || (adminGroup !== null && identity.groups.includes(adminGroup));
  return { ...identity, admin };
}

/** The token's holders share an id, and differ only in the name that they gave. */
export function isSamePerson(a: Pick<Identity, "id" | "name">, b: Pick<Identity, "id" | "name">): boolean {
  return a.id === b.id && (a.id !== TOKEN_ID || a.name.toLowerCase() === b.name.toLowerCase());
}
