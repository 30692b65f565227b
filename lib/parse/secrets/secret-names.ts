import type { SecretKind } from "./scan";
import { isStandIn } from "./values";

// Which names of fields, variables and flags announce a secret.

export interface SecretName {
  kind: SecretKind;
  /** The name as often introduces the name of a Secret object, or a mode. */
  ambiguous: boolean;
  /** A value that every cluster has, and that opens nothing. */
  stock?: string;
}

/** Matched against the name in lower case, less its separators. */
const NAMES: readonly [RegExp, SecretKind, ambiguous?: true][] = [
  [/(?:passw(?:or)?d|passphrase|passwordhash|^psk)\d?$/, "password"],
  [/(?:db|admin|root|user|store|key|pg)pass$/, "password"],
  [/(?:^pass|^pwd|creds|credentials)$/, "password", true],
  [/(?:dockerconfigjson|dockercfg|identitytoken)$/, "pull secret"],
  [/(?:pullsecret|^auth)$/, "pull secret", true],
  [/(?:clientkeydata|privatekey(?:data)?|tlskey)$/, "private key"],
  [/(?:accesskey(?:id)?|accountkey|sessiontoken|securitytoken)$/, "cloud key"],
  [
    /(?:clientsecret|cookiesecret|sessionsecret|apikey|secretkeybase|encryptionkey|routingkey|activationkey)$/,
    "API key or client secret",
  ],
  [/(?:secret|(?:secret|signing|storage|license|master|app|service|shared|ssh)key)$/, "API key or client secret", true],
  // etcd's cluster token and the API's paging tokens open nothing.
  [/(?<!cluster|continue|page|next)token(?:value)?$/, "token"],
];

/** Keys that are meant to be handed out, and the error codes of cloud APIs, such as InvalidAccessKeyId. */
const NO_SECRET = /public|publishable|^(?:invalid|expired|missing)/;
/** PASSWORD_ADMIN holds a password; PASSWORD_FILE and its like only say something about one. */
const PASSWORD_OF =
  /(?:^|_)PASSWORD_(?!\w*(?:FILE|PATH|DIR|SECRET|KEY|NAME|REF|URL|LENGTH|POLICY|METHOD|TYPE|ENCRYPTION|ALGORITHM|AGE|DAYS|ED)$)[A-Z\d_]+$/;

export function secretName(name: string): SecretName | null {
  if (/proxy_pass$/i.test(name)) return null;
  if (/\w_(?:pass|pwd?)$/i.test(name) || name === "PASS" || PASSWORD_OF.test(name))
    return { kind: "password", ambiguous: false };
  // Every kubelet logs this default of cAdvisor's, for a database that it never opens.
  if (name === "--storage-driver-password") return { kind: "password", ambiguous: false, stock: "root" };
  const plain = name.toLowerCase().replace(/[-_.]/g, "");
  const found = NAMES.find(([pattern]) => pattern.test(plain));
  if (!found || (found[1] !== "password" && NO_SECRET.test(plain))) return null;
  // In a variable's name, SECRET_KEY is the key itself; in a field's, it is often the key of an entry.
  return { kind: found[1], ambiguous: found[2] === true && !/SECRET_KEY$/.test(name) };
}

const OBJECT_NAME = /^(?:[A-Za-z]{1,24}|[a-z0-9]+[-./:][-./:a-z0-9]*|[a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z]+)+)$/;
/** Operators note a Secret's 32-bit hash under its name, to restart pods when it changes. */
const SHORT_HASH = /^[\w-]{6}==$/;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const FILE_PATH = /^(?:\.{0,2}\/[a-z][\w.-]*\/[\w./${}-]*|[\w-]+\.(?:key|pem|crt|json|txt))$/;
/** Only a password can be made of words. */
const PROSE =
  /^(?:(?:[A-Za-z][a-z]{0,14}|[A-Z]{2,4})[,.:]?\s+){2}[A-Za-z]|^(?:expired|invalid|missing|unauthorized|forbidden)$/i;
const COMPLAINT = /^(?:(?:Required|Invalid) value\b|\w+ is required$)/;
const ENCODED_PLACEHOLDER = /^[A-Za-z0-9+/]{16,28}={0,2}$/;

/** What `oc adm inspect` writes in place of a Secret's value. */
export function isRemovedValue(value: string): boolean {
  if (isStandIn(value)) return true;
  return ENCODED_PLACEHOLDER.test(value) && /^\d+ bytes long$/.test(Buffer.from(value, "base64").toString("latin1"));
}

export function isSecretValue(name: SecretName, value: string): boolean {
  if (isRemovedValue(value) || value === name.stock) return false;
  if (value.length > 300) return true;
  if (FILE_PATH.test(value) || COMPLAINT.test(value)) return false;
  if (name.kind === "token" && value.length < 6) return false;
  if ((name.ambiguous || name.kind !== "password") && (SHORT_HASH.test(value) || PROSE.test(value))) return false;
  if (name.ambiguous && /^\/[a-z]*$/.test(value)) return false;
  return !name.ambiguous || UUID.test(value) || (value.length >= 6 && !OBJECT_NAME.test(value) && !/\s/.test(value));
}
