import { endOfMatch, matchAt } from "../lines";
import { characterSet, MASK, type Rule, runStart, type Scan, type SecretKind } from "./scan";
import { isMixed, isStandIn } from "./values";

// Secrets that their own form gives away.

/** `pattern` is sticky, starts at the trigger, and ends with the secret as its first group. */
function shaped(triggers: string[], pattern: RegExp, kind: SecretKind, accept?: (secret: string) => boolean): Rule {
  return {
    triggers,
    inspect(scan: Scan, start: number, end: number): number {
      const match = matchAt(pattern, scan.text, start);
      const secret = match?.[1];
      if (!match || !secret || isStandIn(secret) || accept?.(secret) === false) return end;
      const stop = start + match[0].length;
      scan.spans.push({ start: stop - secret.length, end: stop, kind });
      return stop;
    },
  };
}

/** As against the words of "bearer token" and "Bearer authentication". */
function isOpaque(word: string): boolean {
  return /\d/.test(word) || word.length >= 24 || /[a-z][A-Z].*[a-z][A-Z]/.test(word);
}

function isUserAndPassword(encoded: string): boolean {
  return /^[!-9;-~]*:[ -~]+\n?$/.test(Buffer.from(encoded, "base64").toString("latin1"));
}

const COOKIE_HEADER = /cookie[\\"']{0,8}:[\s\\"'[]{0,200}/iy;
const COOKIE = /([\w.-]{1,100})=([^\s;"'\\\]]*)(;[\s\\]{0,200})?/y;
const SHORTEST_SESSION = 16;
const MOST_COOKIES = 50;

/** Any cookie of a header may be the session's. Short ones, and Set-Cookie's attributes, tell more than they risk. */
const cookieRule: Rule = {
  triggers: ["cookie:", 'cookie"', "cookie\\"],
  inspect({ text, spans }: Scan, start: number, end: number): number {
    let at = endOfMatch(COOKIE_HEADER, text, start);
    for (let count = 0, masked = 0; at > start && count < MOST_COOKIES; count++) {
      const [whole, name = "", value = "", more] = matchAt(COOKIE, text, at) ?? [];
      if (!whole) break;
      const from = at + name.length + 1;
      if (value.length >= SHORTEST_SESSION && !/^(?:path|domain)$/i.test(name) && !isStandIn(value))
        spans.push({ start: from, end: from + value.length, kind: "token", continues: masked++ > 0 });
      at += whole.length;
      if (!more) break;
    }
    return end;
  },
};

const AUTHORITY = characterSet(/[^\s"<>\\@`]/);
const REST_OF_AUTHORITY = /[^\s"'<>\\/`,]{0,256}/y;
const WINDOWS_DOMAIN = /:\/\/[\w.-]{1,60}\\{1,4}[nrt]?$/;
const TOKEN_AS_USER = /^(?=.*\d)\w{24,}$/;
const VENDOR_PREFIXES = ["ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "glrt-", "xoxb-", "xoxp-", "hvs."];

/** Called for each "@", which logs hold far less often than "://". Returns where the search goes on. */
export function inspectUrlPassword({ text, spans }: Scan, at: number): number {
  if (text.startsWith("@sha256:", at)) return at + 1;
  const from = runStart(text, at, AUTHORITY, at - 2048);
  const before = text.slice(from, at);
  // Proxies are often given with no scheme, and the addresses of Go's MySQL driver always.
  const lead = (/^.*:\/\//.exec(before) ?? /^.*proxy=/i.exec(before))?.[0].length;
  const isBare = text.startsWith("@tcp(", at) || WINDOWS_DOMAIN.test(text.slice(Math.max(0, from - 70), from));
  if (lead === undefined && !isBare) return at + 1;
  // Both the user and the password may hold an "@" of their own.
  const userEnd = at + text.slice(at, endOfMatch(REST_OF_AUTHORITY, text, at)).lastIndexOf("@");
  const user = text.slice(from + (lead ?? 0), userEnd);
  const password = /^[^:/?#[]*:(?!\d{1,5}[/?,])(.+)$/.exec(user)?.[1];
  const secret = password ?? (lead !== undefined && TOKEN_AS_USER.test(user) ? user : "");
  if (isStandIn(secret)) return at + 1;
  spans.push({ start: userEnd - secret.length, end: userEnd, kind: password ? "password" : "token" });
  return userEnd + 1;
}

export const TOKEN_RULES: readonly Rule[] = [
  shaped(["sha256~"], /sha256~([\w-]{16}[\w-]*)/iy, "token"),
  shaped(
    ["bearer"],
    /bearer(?:[\s\\]{1,200}|%20)([\w.~+/-]{8}[\w.~+/-]*=*)/iy,
    "token",
    (word) => isOpaque(word) && word !== `sha256~${MASK}`,
  ),
  shaped(["basic"], /basic[\s\\]{1,200}([A-Za-z0-9+/]{6,2048}={0,2})/iy, "password", isUserAndPassword),
  shaped(["akia"], /(?<![A-Za-z0-9+/])(AKIA[A-Z0-9]{16})(?![A-Za-z0-9+/])/y, "cloud key"),
  shaped(["aiza"], /(?<![A-Za-z0-9+/])(AIza[\w-]{35})(?![\w+/-])/y, "cloud key"),
  shaped(["ya29."], /ya29\.([\w.-]{20}[\w.-]*)/y, "cloud key"),
  shaped(["sig=", "signature="], /(?<=[?&-]|u0026)sig(?:nature)?=([\w%+/=-]{20}[\w%+/=-]*)/iy, "cloud key"),
  shaped(VENDOR_PREFIXES, /(?<![A-Za-z0-9-])(?:github_pat_|[a-z]{3,5}[-_.])([\w-]{20}[\w-]*)/y, "token", isOpaque),
  shaped(
    ["authorization:"],
    /authorization:\s{1,200}(?:token|negotiate|ntlm|splunk|apikey)\s{1,200}([\w.~+/=-]{16}[\w.~+/=-]*)/iy,
    "token",
  ),
  cookieRule,
  // A Ceph key is 28 bytes, of which the first two say "AES".
  shaped([" aq", "=aq", ":aq", '"aq'], /.(AQ[A-Za-z0-9+/]{34,40}==)/y, "API key or client secret"),
  shaped(
    ["--key"],
    /--key(?:=|\s{1,200})([A-Za-z0-9][A-Za-z0-9+/]{15,200}={0,2})(?![\w.:-])/y,
    "API key or client secret",
    isMixed,
  ),
  shaped(
    ["identified"],
    /identified\s{1,200}(?:with\s{1,200}\w{1,40}\s{1,200})?by\s{1,200}\\{0,7}["']{1,2}([^\s"'\\]+)/iy,
    "password",
  ),
  shaped(["jdbc:oracle"], /jdbc:oracle:\w{1,10}:\w{1,100}\/([^\s"'\\@]{1,200})(?=@)/y, "password"),
  shaped(["-passin", "-passout"], /-pass(?:in|out)\s{1,200}\\?["']?pass:([^\s"'\\]+)/y, "password"),
  shaped(
    ["echo"],
    /echo[\s\\]{1,200}["']{0,2}[\w.-]{1,64}:([^\s"'\\]{1,200})(?=[\s\\"']{0,200}\|[\s\\]{0,200}(?:sudo\s{1,200})?chpasswd)/y,
    "password",
  ),
  shaped(
    ["requirepass", "masterauth"],
    /(?:requirepass|masterauth)\s{1,200}(?:- {1,10})?\\?["']?(?!(?:is|or|and|to|not|-)\s|\$\()([^\s"'\\]+)/y,
    "password",
  ),
  shaped(["incomingwebhook/"], /IncomingWebhook\/([\w/-]{16}[\w/-]*)/y, "token"),
  shaped(["$2a$", "$2b$", "$2y$", "$apr1$", "$6$"], /\$\w{1,4}\$([\w./$=]{24}[\w./$=]*)/y, "password"),
  shaped(["sshpass"], /sshpass\s{1,100}-p\s{0,100}\\?["']?([^\s"'\\]+)/y, "password"),
  shaped(["mysql"], /mysql(?:\s{1,100}[^\s|;&]{1,200}){0,8}?\s{1,100}-p\\?["']?([^\s"'\\]+)/y, "password"),
  // The router's template has that pair in every cluster, in a section that is switched off.
  shaped(["stats"], /stats\s{1,100}auth\s{1,100}(?!Username:Password\b)[\w.@-]{1,100}:([^\s"'\\]+)/y, "password"),
  shaped(["insecure-password"], /insecure-password\s{1,100}([^\s"'\\]+)/y, "password"),
  shaped(["hooks.slack.com"], /hooks\.slack\.com\/services\/([\w/]{20}[\w/]*)/y, "token"),
  shaped(
    ["curl"],
    /curl\s(?:[^|;\n]|\n(?= )){0,300}?(?<= )(?:-[uU]|--user|--proxy-user)(?:=|\s{1,100})\\?["']?[\w.@-]{1,100}:([^\s"'\\]+)/y,
    "password",
  ),
  shaped(
    [" login"],
    /(?<=(?:oc|podman|docker|skopeo|\baz)\s{0,100}) login(?:\s+(?:\\\s+)?[^\s|;&]{1,200}){0,8}?\s+-p(?:=|\s{1,100})\\?["']?([^\s"'\\]+)/y,
    "password",
  ),
];
