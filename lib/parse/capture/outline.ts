// `oc describe` prints for people: a tree by indentation, in which a value may run on over lines.

/** One line of a description, with those indented under it. */
export interface Entry {
  /** Empty for a line that is no `Key: value`. */
  key: string;
  value: string;
  /** The whole line. */
  text: string;
  indent: number;
  /** The first and the last line, counted from the description's first. */
  line: number;
  end: number;
  children: Entry[];
}

const KEY = /^(\S.{0,300}?):(?:\s+|$)/;
const FOLLOWS_MESSAGE = /^\s+(?:Exit Code|Reason|Status|Type|Observed Generation|Phase|Severity):/;
const ENDS_DESCRIPTION = /^\s*Events:/;
const LONGEST_MESSAGE = 200;
const LONGEST_LINE = 8192;
const DEEPEST = 60;

export function indentOf(line: string): number {
  let width = 0;
  for (const character of line) {
    if (character !== " " && character !== "\t") break;
    width += character === "\t" ? 8 : 1;
  }
  return width;
}

export function readOutline(text: string): Entry {
  const lines = text.split("\n").map((line) => line.slice(0, LONGEST_LINE));
  const root: Entry = { key: "", value: "", text, indent: -1, line: 0, end: 0, children: [] };
  const open = [root];
  const margin = indentOf(lines[0] ?? "");
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const content = line.trim();
    if (content === "") continue;
    const key = KEY.exec(content);
    const entry: Entry = {
      key: key?.[1] ?? "",
      value: content.slice(key?.[0].length ?? 0),
      text: line,
      indent: indentOf(line),
      line: at,
      end: at,
      children: [],
    };
    if (entry.indent > margin && (entry.key === "Message" || opensScript(content))) {
      at = entry.key === "Message" ? messageEnd(lines, entry, margin) : scriptEnd(lines, at);
      const later = lines.slice(entry.line + 1, at + 1).map((one) => one.slice(Math.min(margin, one.search(/\S|$/))));
      entry.value = [entry.value, ...later].join("\n").trim();
    }
    // A heading, or the rest of a value: what is indented after it goes on from before it.
    if (entry.key === "" && entry.indent <= margin) {
      root.children.push(entry);
      continue;
    }
    while (open.length > DEEPEST || (open.at(-1) ?? root).indent >= entry.indent) open.pop();
    open.at(-1)?.children.push(entry);
    open.push(entry);
    for (const outer of open) outer.end = at;
  }
  return root;
}

/** A message's later lines are printed with no indentation, so only the key that follows shows where it ends. */
function messageEnd(lines: readonly string[], { line, indent }: Entry, margin: number): number {
  const runsOn = indentOf(lines[line + 1] ?? "") <= margin;
  for (let at = line + 1; at < Math.min(lines.length, line + LONGEST_MESSAGE); at++) {
    const later = lines[at] ?? "";
    if (ENDS_DESCRIPTION.test(later)) break;
    if (indentOf(later) === indent && FOLLOWS_MESSAGE.test(later))
      return runsOn || later.includes("Exit Code:") ? at - 1 : line;
  }
  return line;
}

/** A probe's command is printed as it is too, up to its timing. */
export function opensScript(content: string): boolean {
  return /^(?:Liveness|Readiness|Startup):\s+exec \[/.test(content) && !endsScript(content);
}

export function endsScript(line: string): boolean {
  return line.includes("] delay=");
}

function scriptEnd(lines: readonly string[], line: number): number {
  return line + Math.max(0, lines.slice(line, line + LONGEST_MESSAGE).findIndex(endsScript));
}

export function child(parent: Entry | undefined, ...keys: string[]): Entry | undefined {
  return parent?.children.find(({ key }) => keys.includes(key));
}

/** Every line under the entry, in order. */
export function descendants(parent: Entry | undefined): Entry[] {
  const under = ({ children }: Entry): Entry[] => children.flatMap((entry) => [entry, ...under(entry)]);
  return parent ? under(parent).sort((a, b) => a.line - b.line) : [];
}
