import { endOfMatch, lineEnd } from "../lines";
import { type Feed, type ListType, opensLog, type Reading, splitLog } from "../pieces";
import { isPreamble } from "../sniff";
import { opensValue, skipWhitespace, ValueScanner } from "./scan";

// Cuts JSON into top-level values and list items by counting brackets, without parsing it.

const LOOKAHEAD = 400;
const NEXT_VALUE = /\n(?=[{[]|==== START)/g;
const LITERAL = /[\w.+-]{1,400}/y;
const CUT_SHORT = -1;
const UNEXPECTED = -2;

export function* splitJson(feed: Feed): Reading {
  for (;;) {
    feed.pass(yield* nextToken(feed, 0));
    if (feed.text === "") return;
    if (feed.text[0] === "{") yield* object(feed);
    else if (feed.text[0] === "[") {
      const list: ListType = { kind: null, apiVersion: null };
      feed.pass(1);
      yield* items(feed, list);
      feed.out.endList();
    } else yield* opensLog(feed.text) ? splitLog(feed) : garbage(feed, 0);
  }
}

/** Skips whitespace, and has the characters after it at hand. */
function* nextToken(feed: Feed, from: number): Reading<number> {
  let at = skipWhitespace(feed.text, from);
  while (!feed.ended && at + LOOKAHEAD >= feed.text.length) {
    at -= yield* feed.more();
    at = skipWhitespace(feed.text, at);
  }
  return at;
}

/** The end of the value at `at`, or CUT_SHORT, or UNEXPECTED. */
function* value(feed: Feed, at: number): Reading<number> {
  if (at >= feed.text.length) return CUT_SHORT;
  if (!opensValue(feed.text[at])) {
    const end = endOfMatch(LITERAL, feed.text, at);
    return end > at ? end : UNEXPECTED;
  }
  const scanner = new ValueScanner();
  for (let from = at; ; ) {
    const end = scanner.scan(feed.text, from);
    if (end >= 0) return end;
    if (feed.ended) return CUT_SHORT;
    from = feed.text.length;
    from -= yield* feed.more();
  }
}

/** Hands on everything up to the next line that opens a value. */
function* garbage(feed: Feed, at: number): Reading {
  const line = feed.text.slice(at, Math.min(at + LOOKAHEAD, lineEnd(feed.text, at)));
  if (!isPreamble(line)) feed.out.damage("garbage", line);
  feed.pass(yield* feed.find(NEXT_VALUE, at, LOOKAHEAD));
}

/** One top-level object: handed on whole, unless it turns out to be a list. */
function* object(feed: Feed): Reading {
  const list: ListType = { kind: null, apiVersion: null };
  let isList = false;
  let at = yield* nextToken(feed, 1);
  while (at >= 0 && feed.text[at] === '"') {
    const key = /^"([iI]tems|kind|apiVersion)"/.exec(feed.text.slice(at, at + 12))?.[1]?.replace("I", "i");
    at = yield* value(feed, at);
    if (at >= 0) at = yield* nextToken(feed, at);
    if (feed.text[at] !== ":") break;
    at = yield* nextToken(feed, at + 1);
    if (key === "items" && feed.text[at] === "[" && (list.kind?.endsWith("List") ?? true)) {
      isList = true;
      feed.pass(at + 1);
      if (!(yield* items(feed, list))) return feed.out.endList();
      at = 0;
    } else {
      if (key === "kind" || key === "apiVersion")
        list[key] = /^"([^"]*)"/.exec(feed.text.slice(at, at + 300))?.[1] ?? null;
      at = yield* value(feed, at);
    }
    if (at >= 0) at = yield* nextToken(feed, at);
    if (feed.text[at] !== ",") break;
    at = yield* nextToken(feed, at + 1);
  }
  if (at === CUT_SHORT || at >= feed.text.length) feed.abandon(feed.text.length);
  else if (feed.text[at] === "}") {
    if (isList) feed.pass(at + 1);
    else feed.offer(at + 1, null);
  } else if (isList) yield* garbage(feed, Math.max(0, at));
  // Not JSON after all, though perhaps YAML in flow style.
  else feed.offer(yield* feed.find(NEXT_VALUE, Math.max(1, at), LOOKAHEAD), null);
  if (isList) feed.out.endList();
}

/** Reads from after the opening bracket. False when the closing one never came. */
function* items(feed: Feed, list: ListType): Reading<boolean> {
  for (;;) {
    let at = yield* nextToken(feed, 0);
    if (feed.text[at] === ",") at = yield* nextToken(feed, at + 1);
    const opening = feed.text[at];
    feed.pass(opening === "]" ? at + 1 : at);
    if (opening === "]") return true;
    const end = yield* value(feed, 0);
    if (end === CUT_SHORT) feed.abandon(feed.text.length);
    else if (end === UNEXPECTED) yield* garbage(feed, 0);
    else if (opening === "{") feed.offer(end, list);
    else feed.pass(end);
    if (end < 0) return false;
  }
}
