import { constants, gunzipSync } from "node:zlib";
import { endOfMatch, matchAt } from "../lines";
import { characterSet, type Rule, runStart, type Scan, type SecretKind } from "./scan";

// Base64 and URL encoding hide secrets from every other rule, so they are decoded and searched again.

const BASE64 = characterSet(/[A-Za-z0-9+/]/);
const BASE64_RUN = /[A-Za-z0-9+/]*={0,2}/y;
const WRAPPED_LINE = /(?:\n|\\{1,4}n) {0,200}([A-Za-z0-9+/]+={0,2})(?=$|[\n\\"'])/y;
const LINE_ENDS = /\n?$|\\n",/y;
const SHORTEST_WRAPPED_LINE = 60;
const JWT_HEADER = /eyJ[\w-]{7,2048}\./y;
const JWT_REST = /[\w-]{8}[\w-]*(?:\.[\w-]*){1,3}|\.[\w-]{8}[\w.-]*/y;
const LARGEST_INFLATION = 30;

/** The base64 that `words` give wherever they lie in the encoded bytes. */
function atEveryAlignment(words: string): string[] {
  return [0, 1, 2].map((shift) => {
    const encoded = Buffer.from(" ".repeat(shift) + words).toString("base64");
    return encoded.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + words.length) * 4) / 3)).toLowerCase();
  });
}

export const base64Rule: Rule = {
  triggers: [
    // How JSON, indented JSON, PEM, a kubeconfig, a cloud-config and gzip start.
    ...["eyj", "ewog", "ewoj", "ls0tls1", "yxbpvmvy", "i2nsb3vk", "h4si"],
    ";base64,",
    ...atEveryAlignment("PRIVATE KEY"),
    ...atEveryAlignment('"auth"'),
  ],
  inspect(scan: Scan, start: number, end: number): number {
    const { text } = scan;
    const headerEnd = endOfMatch(JWT_HEADER, text, start);
    const tokenEnd = endOfMatch(JWT_REST, text, headerEnd);
    if (headerEnd > start && tokenEnd > headerEnd) {
      scan.spans.push({ start, end: tokenEnd, kind: "token" });
      return tokenEnd;
    }
    if (start < scan.reached.base64) return end;
    const from = text[start] === ";" ? end : runStart(text, start, BASE64, scan.reached.base64);
    let to = endOfMatch(BASE64_RUN, text, end);
    const lines: [start: number, end: number][] = [[from, to]];
    const mayGoOn = (): boolean => {
      const length = to - (lines.at(-1)?.[0] ?? to);
      return length >= SHORTEST_WRAPPED_LINE && length <= 80 && text[to - 1] !== "=";
    };
    for (
      let next = mayGoOn() && matchAt(WRAPPED_LINE, text, to);
      next;
      next = mayGoOn() && matchAt(WRAPPED_LINE, text, to)
    ) {
      to += next[0].length;
      lines.push([to - (next[1]?.length ?? 0), to]);
    }
    scan.reached.base64 = to;
    if (to - from < 20) return end;
    const decoded = decodeBase64(lines.map((line) => text.slice(...line)).join(""));
    const kind = scan.inner(decoded)[0]?.kind ?? (decoded.includes("PRIVATE KEY-----") ? "private key" : undefined);
    if (!kind) return to;
    for (const line of lines) scan.spans.push({ start: line[0], end: line[1], kind, continues: line[0] > from });
    if (mayGoOn() && matchAt(LINE_ENDS, text, to)) {
      scan.unfinished = { awaits: "encoded-lines", kind, counted: true, idleLines: 0 };
    }
    return to;
  },
};

function decodeBase64(encoded: string): string {
  const bytes = Buffer.from(encoded, "base64");
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes.toString("latin1");
  try {
    const limits = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: bytes.length * LARGEST_INFLATION };
    return gunzipSync(bytes, limits).toString("latin1");
  } catch {
    // Damaged, or too repetitive to be a file of credentials.
    return "";
  }
}

const DECIMAL_BYTES = characterSet(/[\d ]/);

/** Go prints a Secret's values as lists of numbers. The trigger alone proves what such a list holds. */
function byteListRule(words: string, kind: SecretKind): Rule {
  return {
    triggers: [Buffer.from(words).join(" ")],
    inspect({ text, spans }: Scan, start: number, end: number): number {
      const to = endOfMatch(/[\d ]*/y, text, end);
      spans.push({ start: runStart(text, start, DECIMAL_BYTES, 0), end: to, kind });
      return to;
    },
  };
}

export const BYTE_LIST_RULES = [byteListRule("VATE KEY", "private key"), byteListRule('"auth"', "pull secret")];

const URL_CHARACTER = /[\w%.~+/=:@$&,;*!()-]/;
const URL_CHARACTERS = characterSet(URL_CHARACTER);
const URL_RUN = new RegExp(`${URL_CHARACTER.source}*`, "y");
const ESCAPE = /%[0-9A-Fa-f]{2}/g;

/** Searches the URL-encoded run around a position, and masks only the secrets in it. */
export function inspectUrlEncoded(scan: Scan, at: number): void {
  if (at < scan.reached.percent) return;
  const from = runStart(scan.text, at, URL_CHARACTERS, scan.reached.percent);
  const encoded = scan.text.slice(from, endOfMatch(URL_RUN, scan.text, at));
  scan.reached.percent = from + encoded.length;
  const decoded = encoded.replace(ESCAPE, (code) => String.fromCharCode(Number.parseInt(code.slice(1), 16)));
  if (decoded.length === encoded.length) return;
  let [position, decodedPosition] = [0, 0];
  const encodedPosition = (target: number): number => {
    for (; decodedPosition < target; decodedPosition++) {
      position += encoded[position] === "%" && /^[0-9a-f]{2}/i.test(encoded.slice(position + 1, position + 3)) ? 3 : 1;
    }
    return from + position;
  };
  for (const { start, end, kind, continues } of scan.inner(decoded)) {
    scan.spans.push({ start: encodedPosition(start), end: encodedPosition(end), kind, continues });
  }
}

/** Other triggers lead here too, when an escape stands next to them. */
export const urlEncodedRule: Rule = {
  triggers: ["%22auth", "%40", "secret%", "sha256%7e"],
  inspect(scan: Scan, start: number, end: number): number {
    inspectUrlEncoded(scan, start);
    return end;
  },
};
