import { RE2JS } from "re2js";

/** An error names its cause last. */
const MOST_WORDS = 40;
/** Times, levels and callers that some formats leave at the start of the message. */
const OPENING =
  /^(?:.*?\b(?:msg|message)"?[=:] ?"|(?:\S*\d\S*\s+|\[?(?:debug|info|warn|warning|error|fatal)\]?:?\s+)+)/i;

/** What differs from cluster to cluster: numbers, paths, hosts, quoted names, values, and the speaker's own names. */
function varies(word: string, names: readonly string[]): boolean {
  const bare = word.replace(/^\W+|\W+$/g, "");
  return /[\d/@=]|\w\.\w|^\W?["'].+["']\W?$|\*\*\*/.test(word) || names.includes(bare);
}

/** A rule that matches this log message and its like in other clusters, for a person to complete. */
export function draftRule(message: string, names: readonly string[]): string {
  const body = message.replace(OPENING, "").trim() || message.trim();
  const all = body.split(/\s+/);
  const start = Math.max(
    0,
    all.findIndex((word) => !varies(word, names)),
  );
  const words = all.slice(start, start + MOST_WORDS);
  const constant = words.filter((word) => !varies(word, names));
  const kept = constant.length > 0 ? words.slice(0, words.findLastIndex((word) => !varies(word, names)) + 1) : words;
  const literal = (word: string): string => RE2JS.quote(word.slice(0, 100));
  const pattern = kept
    .map((word) => (constant.length > 0 && varies(word, names) ? "\\S+" : literal(word)))
    .join(/\s\s|\t/.test(body) ? "\\s+" : " ");
  const plain = constant.join(" ").match(/[A-Za-z]+/g) ?? ["new", "rule"];
  const title = kept
    .map((word) => (varies(word, names) ? "…" : word))
    .join(" ")
    .slice(0, 200);
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  return [
    `id: ${plain.slice(0, 5).join("-").toLowerCase().slice(0, 60)}`,
    `title: ${quoted(title.charAt(0).toUpperCase() + title.slice(1))}`,
    "severity: warning",
    "match:",
    `  log: ${quoted(pattern)}`,
    "# advice: What to do about it.",
    "# link: https://kb.example.com/1234",
    "",
  ].join("\n");
}
