// Wordings that more than one rule reads.
import type { Details, Observation, Signature } from "../diagnosis/signals/signal";

export const REFUSAL =
  /may not be safe to use|update cannot be verified|Precondition "|preconditions? failed|not be safe to apply/i;

/** Current schedulers do not say which taint ruled a node out. */
export const UNNAMED_TAINT = "untolerated taint(s)";

const CONTAINER = /(?:failed container[= ](?<container>[\w-]{1,63})|$)/;
export const CRASH_LOOP_SIGNATURES: readonly Signature[] = [
  { reason: "BackOff", words: "restarting failed container", pattern: CONTAINER },
  { words: "with crashloopbackoff", pattern: CONTAINER, in: ["log"] },
  { words: "crashloopbackoff", pattern: /pod\/(?<pod>\S{1,253}) container "(?<container>[^"]{1,63})"/, in: ["status"] },
];

const API_PATH = /^(?:o?api|openapi|version|healthz|readyz|livez|metrics|\.well-known|\W|$)/;

/** The API's service has the first address of the service network. An obfuscated one is known by what is asked of it. */
export function isApiService({ text }: Observation, { host = "" }: Details): boolean {
  // A registry or a cloud's API may happen to have such an address too, but is asked for by name, or for other paths.
  if (/https:\/\/(?!kubernetes\.default)[a-z]/.test(text) && !text.includes(`https://${host}`)) return false;
  const path = text.split(`https://${host}:443/`)[1] ?? text.split(`https://${host}/`)[1];
  if (path !== undefined && !API_PATH.test(path)) return false;
  if (/^(?:\d+\.\d+\.\d+\.1|\[[\da-f:]+::1\]|kubernetes\.default\S*)$/i.test(host)) return host !== "127.0.0.1";
  const asked = text.includes(`${host}:443/api`) && !text.includes("failing or missing response");
  return asked ? !/\.svc|\.apps\./.test(host) : /^(?:x-ipv[46]-|xxx\.)/.test(host) && !text.includes("://");
}
