import { endOfMatch } from "../lines";
import { MASK, type Rule, type Scan, type Span } from "./scan";

/** An 8192-bit key is 6.4 KB; the rest allows for indentation and a log's prefixes. */
const LONGEST_KEY = 24_000;
const SHORTEST_BODY_LINE = 16;
// YAML may fold the header at any of its spaces.
const HEADER = /BEGIN[\sA-Z0-9\\]{1,200}PRIVATE[\s\\]{1,100}KEY(?: BLOCK)?-----$/;
/** An escaped line break, or base64 in which JSON may have escaped "/", "+" and "=". */
const PIECE = /\\{1,8}[nrt]|((?:[A-Za-z0-9+/=]|\\\/|\\u00(?:2[bB]|3[dD]))+)/g;
const GAP = /^[\s\\nrt"',+]*$/;
const ENCRYPTION_HEADERS = /[\s\\nr]{0,200}Proc-Type:[^-]{1,200}-Info:[\s\\]{1,100}[\w-]{1,30},[0-9A-F]{1,64}/y;

export const privateKeyRule: Rule = {
  triggers: ["key-----", "key block-----"],
  inspect(scan: Scan, start: number, end: number): number {
    const { text } = scan;
    if (start < scan.reached.pem || !HEADER.test(text.slice(Math.max(0, start - 320), end))) return end;
    const bodyStart = endOfMatch(ENCRYPTION_HEADERS, text, end);
    const window = text.slice(bodyStart, bodyStart + LONGEST_KEY);
    const marker = window.indexOf("-----");
    const closed = marker >= 0 && window.startsWith("-----END", marker);
    const body = marker < 0 ? window : window.slice(0, marker);
    const pieces = bodyPieces(body, closed);
    pieces.forEach(([from, to], index) => {
      scan.spans.push({ start: bodyStart + from, end: bodyStart + to, kind: "private key", continues: index > 0 });
    });
    scan.reached.pem = bodyStart + body.length;
    if (marker < 0 && scan.reached.pem === text.length) {
      scan.unfinished = { awaits: "encoded-lines", kind: "private key", counted: pieces.length > 0, idleLines: 0 };
    }
    return end;
  },
};

/** The key's base64. With no END line to vouch for the extent, only what directly follows other key material. */
function bodyPieces(body: string, closed: boolean): [number, number][] {
  const pieces: [number, number][] = [];
  let previousEnd = 0;
  let afterFullLine = false;
  for (const match of body.matchAll(PIECE)) {
    const run = match[1];
    if (run === undefined || run === MASK) continue;
    const end = match.index + run.length;
    const gap = body.slice(previousEnd, match.index);
    const adjacent = gap.length < 200 && GAP.test(gap);
    const full = run.length >= (closed || adjacent ? SHORTEST_BODY_LINE : 60);
    const endsLine = /^(?:$|[\n\\"'])/.test(body.slice(end, end + 1)) || body.startsWith(" ", body.length - 1);
    const last = endsLine && (adjacent ? afterFullLine || closed : afterFullLine && closed && run.length % 4 === 0);
    if (!full && !last) continue;
    pieces.push([match.index, end]);
    previousEnd = end;
    afterFullLine = full;
  }
  return pieces;
}

const LONGEST_BODY_LINE = 8192;
const MESSAGE_END = /^(?:\s*$|\\{1,8}[nr]|["'][\s,+}]*$|["'][, ] ?["\w])/;

/** The base64 that one line adds to an open key, behind whatever prefix a log gave the line. */
export function encodedLineSpan(line: string, afterFullLine: boolean): Pick<Span, "start" | "end"> | null {
  let found: Pick<Span, "start" | "end"> | null = null;
  for (const match of line.slice(0, LONGEST_BODY_LINE).matchAll(PIECE)) {
    const run = match[1];
    if (run === undefined) continue;
    const [start, end] = [match.index, match.index + run.length];
    if (run.length >= 60 && !/^[0-9a-f]+$/.test(run)) return { start, end };
    if (found || !/^$|[\s"']/.test(line.charAt(start - 1)) || !MESSAGE_END.test(line.slice(end, end + 40))) continue;
    // After a word, it is the end of another writer's sentence.
    if (/[a-z]{2} $/.test(line.slice(Math.max(0, start - 3), start))) continue;
    const isTail = afterFullLine && run.length % 4 === 0 && !/^[a-z]+$/.test(run);
    if (run.length >= SHORTEST_BODY_LINE || isTail) found = { start, end };
  }
  return found;
}
