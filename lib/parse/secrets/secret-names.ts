import type { SecretKind } from "./scan";
import { isStandIn } from "./values";

// Which names of fields, variables and flags announce a secret.

export interface SecretName {
  kind: SecretKind;
  /** The name as often introduces the name of a Secret object, or a mode. */
  ambiguous: boolean;
}

/** Matched against the name in lower case, less its separators. */
const NAMES: readonly [RegExp, SecretKind, ambiguous?: true][] = [
  [/(?:passw(?:or)?d|passphrase|passwordhash)\d?$/, "password"],
  [/(?:dockerconfigjson|dockercfg|identitytoken)$/, "pull secret"],
  [/(?:pullsecret|^auth)$/, "pull secret", true],
  [/(?:clientkeydata|privatekey(?:data)?|tlskey)$/, "private key"],
  [/(?:accesskey(?:id)?|accountkey|sessiontoken|securitytoken)$/, "cloud key"],
  [
    /(?:clientsecret|cookiesecret|sessionsecret|apikey|secretkeybase|encryptionkey|routingkey)$/,
    "API key or client secret",
  ],
  [/(?:secret|secretkey)$/, "API key or client secret", true],
  // etcd's cluster token and the API's paging tokens open nothing.
  [/(?<!cluster|continue|page|next)token$/, "token"],
];

export function secretName(name: string): SecretName | null {
  if (/_(?:pass|pwd)$/i.test(name)) return /proxy_pass$/i.test(name) ? null : { kind: "password", ambiguous: false };
  const plain = name.toLowerCase().replace(/[-_.]/g, "");
  const found = NAMES.find(([pattern]) => pattern.test(plain));
  if (!found) return null;
  // In a variable's name, SECRET_KEY is the key itself; in a field's, it is often the key of an entry.
  return { kind: found[1], ambiguous: found[2] === true && !/SECRET_KEY$/.test(name) };
}

const OBJECT_NAME = /^(?:[A-Za-z]{1,24}|[a-z0-9]+[-./:][-./:a-z0-9]*|[a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z]+)+)$/;
/** Operators note a Secret's 32-bit hash under its name, to restart pods when it changes. */
const SHORT_HASH = /^[\w-]{6}==$/;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const FILE_PATH = /^(?:\.{0,2}\/[a-z][\w.-]*\/[\w./${}-]*|[\w-]+\.(?:key|pem|crt|json|txt))$/;
const ENCODED_PLACEHOLDER = /^[A-Za-z0-9+/]{16,28}={0,2}$/;

/** What `oc adm inspect` writes in place of a Secret's value. */
export function isRemovedValue(value: string): boolean {
  if (isStandIn(value)) return true;
  return ENCODED_PLACEHOLDER.test(value) && /^\d+ bytes long$/.test(Buffer.from(value, "base64").toString("latin1"));
}

export function isSecretValue(name: SecretName, value: string): boolean {
  if (isRemovedValue(value)) return false;
  if (value.length > 300) return true;
  if (FILE_PATH.test(value)) return false;
  if (name.kind === "token" && value.length < 6) return false;
  if (name.ambiguous && SHORT_HASH.test(value)) return false;
  return !name.ambiguous || UUID.test(value) || (value.length >= 6 && !OBJECT_NAME.test(value) && !/\s/.test(value));
}
