/** Writes YAML the way `oc` does: sorted keys, dashes in the parent's column, scalars folded past `width`. */
export function ocYaml(value: unknown, width = 80): string {
  return `${node(value, 0, 0, width).trimStart()}`;
}

function isFilled(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** The lines of a collection at `indent`, or a scalar that starts at `column` and folds to `indent`. */
function node(value: unknown, indent: number, column: number, width: number): string {
  const pad = " ".repeat(indent);
  if (typeof value === "string") return stringScalar(value, pad, column, width);
  if (!isFilled(value)) return `${JSON.stringify(value)}\n`;
  if (Array.isArray(value)) {
    return value.map((item) => `${pad}- ${node(item, indent + 2, indent + 2, width).trimStart()}`).join("");
  }
  return Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, member]) => {
      const head = `${pad}${isPlain(key) ? key : JSON.stringify(key)}:`;
      const body = node(member, indent + (Array.isArray(member) ? 0 : 2), head.length + 1, width);
      return head + (isFilled(member) ? "\n" : " ") + body;
    })
    .join("");
}

const OTHER_TYPE = /^(?:|~|null|true|false|yes|no|on|off|[-+.\d][\w.:+-]*|<<)$/i;

function isPlain(text: string): boolean {
  const unsafe = /^[\s,[\]{}#&*!|>'"%@`]|^[-?:](?: |$)|^(?:---|\.\.\.)|: | #|[:\s]$|[^ -~]/;
  return !OTHER_TYPE.test(text) && !unsafe.test(text);
}

function stringScalar(text: string, pad: string, column: number, width: number): string {
  if (OTHER_TYPE.test(text) || /[^\n -~]| \n/.test(text) || (text.includes("\n") && !/\S/.test(text))) {
    return fold(JSON.stringify(text), pad, column, width);
  }
  if (!text.includes("\n")) return fold(isPlain(text) ? text : `'${text.replaceAll("'", "''")}'`, pad, column, width);
  const chomping = text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = text.replace(/\n$/, "").split("\n");
  return `|${/^\s/.test(text) ? 2 : ""}${chomping}\n${lines.map((line) => `${line && pad + line}\n`).join("")}`;
}

function fold(scalar: string, pad: string, column: number, width: number): string {
  let [out, at] = ["", column];
  for (let index = 0; index < scalar.length; index++) {
    const spaceFollows = scalar[index + 1] === " ";
    const mayBreak = scalar[index] === " " && scalar[index - 1] !== " " && index > 1 && index < scalar.length - 2;
    if (mayBreak && at > width && (!spaceFollows || scalar[0] === '"')) {
      out += `\n${pad}${spaceFollows ? "\\" : ""}`;
      at = pad.length;
    } else {
      out += scalar[index];
      at++;
    }
  }
  return `${out}\n`;
}
