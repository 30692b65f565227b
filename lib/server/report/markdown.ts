import type { Block, ReportDocument } from "./document";

// An underscore within a word is no emphasis, and names are full of them. Others are escaped.
const MARKUP = /[\\`*[\]<>|~$]|&(?=#?\w{1,32};)|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g;

/** One line of text that renders as itself. */
function inline(text: string): string {
  return text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ")
    .replace(MARKUP, "\\$&");
}

/** The same at the start of a line, where more characters have a meaning. */
function line(text: string): string {
  return inline(text)
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2");
}

function paragraph(text: string): string {
  return text
    .split(/[\r\n]/)
    .map(line)
    .filter(Boolean)
    .join("  \n");
}

/** The fence is longer than any run of backticks within, so the text cannot close it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function tableRow(cells: readonly (string | null)[]): string {
  return `| ${cells.map((cell) => inline(cell ?? "")).join(" | ")} |`;
}

function render(block: Block): string {
  switch (block.type) {
    case "heading":
      return `${"#".repeat(block.level)} ${inline(block.text)}`;
    case "paragraph":
      return [block.lead && `**${inline(block.lead)}**`, paragraph(block.text)].filter(Boolean).join(" ");
    case "facts":
      return block.facts.map(([label, value]) => `- **${inline(label)}:** ${inline(value ?? "unknown")}`).join("\n");
    case "table":
      return [tableRow(block.headers), `|${" --- |".repeat(block.headers.length)}`, ...block.rows.map(tableRow)].join(
        "\n",
      );
    case "list":
      return block.items.map((item) => `- ${line(item)}`).join("\n");
    case "code":
      return [block.caption && line(block.caption), fenced(block.text)].filter(Boolean).join("\n\n");
    case "evidence":
      return fenced(`${block.evidence.path}:${block.evidence.line}\n${block.evidence.text.trim()}`);
    case "picture":
      return block.instead.map(render).join("\n\n");
  }
}

export function toMarkdown({ title, blocks }: ReportDocument): string {
  return `${[`# ${inline(title)}`, ...blocks.map(render)].filter(Boolean).join("\n\n")}\n`;
}
