import { lineEnd, lineStart, matchAt } from "../lines";
import { type Feed, type ListType, opensLog, type Reading, splitLog } from "../pieces";
import { isPreamble } from "../sniff";

// Cuts YAML into documents and list items by indentation alone, without parsing it.

/** A line is judged by this many of its first characters. */
const LOOKAHEAD = 400;
const NEXT_LINE = /\n/g;
const NEXT_UNINDENTED = /\n(?![ \t\n#])/g;
const NEXT_OUTSIDE_FLOW = /\n(?![ \t\n#}\]"])/g;
const NEXT_CONTENT = /\n(?! *[\n#])/g;
const TOP_KEY = /(?:([\w$./][\w$./-]{0,250})|"([^"\n]{0,250})"|'([^'\n]{0,250})') {0,40}:(?=\s|$)/y;
const WORD = /\s+["']?([\w./-]*)/y;
const NO_VALUE = /[ \t]*(?:#.*)?\n/y;
const DASH = /( {0,100})-(?=\s)/y;
const MARKER = /(?:---|\.\.\.)(?=\s|$)/y;
/** `oc` writes its errors to the same file when both streams are redirected. */
const MESSAGE_KEYS = new Set(["error", "Error", "Warning", "WARNING", "bash", "sh"]);

export function* splitYaml(feed: Feed): Reading {
  yield* feed.find(/^/g, 0, LOOKAHEAD);
  // `oc adm inspect` starts its files like this, and ends every one with a newline.
  const byCollector = feed.text.startsWith("---\n");
  while (feed.text !== "") {
    const line = feed.text.slice(0, Math.min(LOOKAHEAD, lineEnd(feed.text, 0)));
    const dash = matchAt(DASH, feed.text, 0);
    if (dash) {
      const list: ListType = { kind: null, apiVersion: null };
      yield* items(feed, dash[1]?.length ?? 0, list, byCollector);
      feed.out.endList();
    } else if (topKey(feed.text, 0) !== null) {
      yield* mapping(feed, byCollector);
    } else if (opensLog(line)) {
      yield* splitLog(feed);
      yield* feed.find(/^/g, 0, LOOKAHEAD);
    } else if (matchAt(MARKER, line, 0) || line.trimStart().startsWith("#") || isPreamble(line)) {
      feed.pass(line.startsWith("--- {") ? 4 : yield* feed.find(NEXT_LINE, 0, LOOKAHEAD));
    } else if (/^(?: +[\w"'{]|\{(?:$|[\w" ])|\[ ?(?:$|\{))/.test(line)) {
      feed.offer(yield* feed.find(NEXT_OUTSIDE_FLOW, 0, LOOKAHEAD), null);
    } else {
      feed.out.damage("garbage", line);
      feed.pass(yield* feed.find(NEXT_LINE, 0, LOOKAHEAD));
    }
  }
}

function topKey(text: string, at: number): { name: string; end: number } | null {
  const match = matchAt(TOP_KEY, text, at);
  const name = match?.[1] ?? match?.[2] ?? match?.[3];
  return !match || name === undefined || MESSAGE_KEYS.has(name) ? null : { name, end: at + match[0].length };
}

/** One document: handed on whole, unless it turns out to be a list. */
function* mapping(feed: Feed, byCollector: boolean): Reading {
  const list: ListType = { kind: null, apiVersion: null };
  let isList = false;
  let at = 0;
  while (at < feed.text.length) {
    const key = topKey(feed.text, at);
    if (!key && (isList || !/^(?:-\s|[?:] |[}\]]\s|<<:)/.test(feed.text.slice(at, at + 3)))) break;
    if (key?.name === "kind" || key?.name === "apiVersion") {
      // The outputs of two commands, appended to one file with no marker between them.
      if (list[key.name] !== null) break;
      list[key.name] = matchAt(WORD, feed.text, key.end)?.[1] ?? "";
    }
    if (key?.name === "items" && (list.kind?.endsWith("List") ?? true) && matchAt(NO_VALUE, feed.text, key.end)) {
      const first = yield* feed.find(NEXT_CONTENT, at, LOOKAHEAD);
      const dash = matchAt(DASH, feed.text, first);
      if (dash) {
        isList = true;
        feed.pass(first);
        yield* items(feed, dash[1]?.length ?? 0, list, byCollector);
      }
      at = dash ? 0 : first;
      if (dash || feed.text[at] !== " ") continue;
    }
    at = yield* feed.find(NEXT_UNINDENTED, at, LOOKAHEAD);
  }
  if (!isList) return feed.offer(at, null, byCollector && endsInMidValue(feed.text, at));
  feed.pass(at);
  feed.out.endList();
}

const itemEnds: RegExp[] = [];

function* items(feed: Feed, column: number, list: ListType, byCollector: boolean): Reading {
  itemEnds[column] ??= new RegExp(`\\n(?!${" ".repeat(column + 1)}|[ \\t]*[\\n#])`, "g");
  const itemEnd = itemEnds[column];
  const dash = `${" ".repeat(column)}-`;
  const endings = new Set<string>();
  for (;;) {
    const end = yield* feed.find(itemEnd, 0, LOOKAHEAD);
    const { text } = feed;
    if (text.startsWith(dash, end) && /\s/.test(text.charAt(end + dash.length))) {
      if (endings.size < 100) endings.add(endingOf(text, end));
      feed.offer(end, list);
      continue;
    }
    const hasNewline = text[end - 1] === "\n";
    // Sorted keys put `kind` after the items: a list that stops before it has lost its end.
    const lostEnd = list.apiVersion !== null && list.kind === null && topKey(text, end) === null;
    if (!lostEnd) return feed.offer(end, list, byCollector && endsInMidValue(text, end));
    // The last item is whole if it ends as an earlier one did, or if the next one had begun.
    if (
      hasNewline &&
      (endings.has(endingOf(text, end)) || /^ *(?:-|k|ki|kin|kind)$/.test(text.slice(end, end + 120)))
    ) {
      feed.offer(end, list);
      feed.out.damage("cut-short", "");
    } else if (hasNewline && endings.size === 0) feed.offer(end, list, true);
    else feed.abandon(end);
    return;
  }
}

/** The indentation and key of the line that ends at `end`. */
function endingOf(text: string, end: number): string {
  return matchAt(/ *(?:- )?(?:[\w./-]{1,100}:(?= ))?/y, text, lineStart(text, end - 1))?.[0] ?? "";
}

/** An editor may have dropped the last newline, which a closing quote or bracket makes the likelier story. */
function endsInMidValue(text: string, end: number): boolean {
  return !"\n\"'}]".includes(text.charAt(end - 1));
}
