import * as openid from "openid-client";
import { ApiError, forbidden } from "../api-error";
import type { OidcSettings } from "../settings";
import { type Identity, oidcUserId } from "./users";

/** What the browser keeps in a cookie while it is away at the provider, so that any server can take it back. */
export interface PendingSignIn {
  state: string;
  nonce: string;
  verifier: string;
}

type Claims = Record<string, unknown> & { sub: string };

/** The authorization code flow with PKCE. */
export class OidcClient {
  private discovered: Promise<openid.Configuration> | null = null;

  constructor(private readonly settings: OidcSettings) {}

  async begin(redirectUri: URL): Promise<{ url: URL; pending: PendingSignIn }> {
    const pending = {
      state: openid.randomState(),
      nonce: openid.randomNonce(),
      verifier: openid.randomPKCECodeVerifier(),
    };
    const url = openid.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: redirectUri.href,
      scope: this.settings.scopes,
      state: pending.state,
      nonce: pending.nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(pending.verifier),
      code_challenge_method: "S256",
    });
    return { url, pending };
  }

  async finish(callback: URL, pending: PendingSignIn): Promise<Identity> {
    const configuration = await this.configuration();
    let claims: Claims;
    try {
      const tokens = await openid.authorizationCodeGrant(configuration, callback, {
        pkceCodeVerifier: pending.verifier,
        expectedState: pending.state,
        expectedNonce: pending.nonce,
      });
      claims = tokens.claims() as Claims;
      // Some providers put names and groups in the ID token, others give them only here.
      if (configuration.serverMetadata().userinfo_endpoint) {
        const stated = claims;
        const more = await openid
          .fetchUserInfo(configuration, tokens.access_token, stated.sub)
          .catch((error: unknown) => {
            // AD FS refuses its own access tokens there. Without a login, though, this would be somebody else.
            if (loginOf(stated, this.settings) === null) throw error;
          });
        claims = { ...more, ...stated };
      }
    } catch (error) {
      const reason = (error as { error?: unknown }).error;
      const said = typeof reason === "string" && /^[a-z_]{1,40}$/.test(reason) ? ` (${reason})` : "";
      throw new ApiError(401, "sign_in_failed", `The provider did not confirm the sign-in${said}. Try again.`, {
        cause: error,
      });
    }
    return identityOf(claims, this.settings);
  }

  /** On first use, not at start: the API and existing sessions do not depend on the provider being up. */
  private configuration(): Promise<openid.Configuration> {
    const { issuer, clientId, clientSecret, clientAuth } = this.settings;
    const discover = async (): Promise<openid.Configuration> => {
      const options = { timeout: 10, execute: issuer.protocol === "http:" ? [openid.allowInsecureRequests] : [] };
      let inBody = false;
      const authenticate: openid.ClientAuth = (...request) => {
        if (!clientSecret) return openid.None()(...request);
        return (inBody ? openid.ClientSecretPost : openid.ClientSecretBasic)(clientSecret)(...request);
      };
      const configuration = await openid.discovery(issuer, clientId, undefined, authenticate, options);
      const methods = configuration.serverMetadata().token_endpoint_auth_methods_supported;
      inBody = clientAuth ? clientAuth === "client_secret_post" : methods?.includes("client_secret_basic") === false;
      return configuration;
    };
    this.discovered ??= discover().catch((error: unknown) => {
      this.discovered = null;
      const message = "The sign-in provider cannot be reached. Try again; if this lasts, check GATHERLINE_OIDC_ISSUER.";
      throw new ApiError(503, "provider_unavailable", message, { cause: error });
    });
    return this.discovered;
  }
}

function textOf(claims: Claims, name: string): string | null {
  return (typeof claims[name] === "string" && claims[name]) || null;
}

/** Access lists go by the login. Where the provider lets people state an address unverified, none is trusted. */
function loginOf(claims: Claims, { userClaim }: OidcSettings): string | null {
  if (userClaim) return textOf(claims, userClaim);
  const userName = textOf(claims, "preferred_username");
  if (String(claims.email_verified) !== "false") return textOf(claims, "email") ?? userName;
  return userName?.includes("@") ? null : userName;
}

export function identityOf(claims: Claims, settings: OidcSettings): Identity {
  const { groupsClaim, requiredGroup } = settings;
  const groups = [claims[groupsClaim]].flat().filter((group) => typeof group === "string");
  if (requiredGroup !== null && !groups.includes(requiredGroup)) {
    throw forbidden(`Your account is not in the group "${requiredGroup}". Ask to be added, then sign in again.`);
  }
  const login = loginOf(claims, settings) ?? claims.sub;
  return { id: oidcUserId(claims.sub), login, name: textOf(claims, "name") ?? login, groups };
}
