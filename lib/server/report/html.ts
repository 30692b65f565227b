import type { Block, ReportDocument } from "./document";
import { escapeMarkup, svgMarkup } from "./svg";

/** Pictures may use these variables too. */
const STYLE = `
:root{color-scheme:light dark;--ground:#fff;--sunken:#f0f2f5;--line:#dde1e7;--ink:#1a202a;--muted:#566070;
--critical:#dc4a41;--warning:#e9a825;--ok:#86c49c;--busy:#6fa8dc;--neutral:#b9c1cd;--note:#7038b8}
@media screen and (prefers-color-scheme:dark){:root{--ground:#171b22;--sunken:#1d222b;--line:#2b323e;--ink:#e4e8ee;
--muted:#9ca7b7;--ok:#36704e;--busy:#4380b8;--neutral:#4d5767;--note:#c8a4f7}}
body{margin:0;background:var(--ground);color:var(--ink);font:14px/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums}
main{max-width:62rem;margin:auto;padding:2rem 1.5rem;overflow-wrap:anywhere}
h1{font-size:1.5rem}h2{font-size:1.2rem;margin-top:2rem;padding-bottom:.25rem;border-bottom:1px solid var(--line)}
h3{font-size:1.05rem;margin:1.75rem 0 .5rem}h4{margin:1.25rem 0 .25rem}p{margin:.5rem 0;white-space:pre-line}
p[class]{padding:.6rem .9rem;background:var(--sunken);border-left:4px solid var(--neutral);border-radius:4px}
p.critical{border-color:var(--critical)}p.warning{border-color:var(--warning)}p.ok{border-color:var(--ok)}
dl{display:grid;grid-template-columns:max-content 1fr;gap:.15rem 1rem}dd{margin:0}dt,th,figcaption{color:var(--muted)}
table{border-collapse:collapse;width:100%;margin:.75rem 0}th{text-align:left;font-weight:500;white-space:nowrap}
th,td{padding:.25rem .75rem .25rem 0;border-bottom:1px solid var(--line);vertical-align:top}td{min-width:6rem}
figure{margin:.5rem 0;break-inside:avoid}figcaption{font-size:12px}svg{width:100%;height:auto}
pre{margin:.15rem 0;padding:.4rem .6rem;background:var(--sunken);border-radius:4px;white-space:pre-wrap;
font:12px/1.45 ui-monospace,Menlo,Consolas,monospace}`;

/** The file is opened outside the server and its headers, so it carries a policy of its own: no script, no request. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

function element(tag: string, text: string | null): string {
  return `<${tag}>${escapeMarkup(text ?? "")}</${tag}>`;
}

function listing(text: string, caption?: string): string {
  return `<figure>${caption ? element("figcaption", caption) : ""}${element("pre", text)}</figure>`;
}

function tableRow(tag: "th" | "td", cells: readonly (string | null)[]): string {
  return `<tr>${cells.map((cell) => element(tag, cell)).join("")}</tr>`;
}

function render(block: Block): string {
  switch (block.type) {
    case "heading":
      return element(`h${block.level}`, block.text);
    case "paragraph": {
      const lead = block.lead ? `${element("strong", block.lead)} ` : "";
      return `<p${block.tone ? ` class="${block.tone}"` : ""}>${lead}${escapeMarkup(block.text)}</p>`;
    }
    case "facts":
      return `<dl>${block.facts.map(([label, value]) => element("dt", label) + element("dd", value ?? "unknown")).join("")}</dl>`;
    case "table": {
      const rows = block.rows.map((cells) => tableRow("td", cells)).join("\n");
      return `<table><thead>${tableRow("th", block.headers)}</thead><tbody>${rows}</tbody></table>`;
    }
    case "list":
      return `<ul>${block.items.map((item) => element("li", item)).join("")}</ul>`;
    case "code":
      return listing(block.text, block.caption);
    case "evidence":
      return listing(block.evidence.text.trim(), `${block.evidence.path}:${block.evidence.line}`);
    case "picture":
      return `<figure>${svgMarkup(block.svg)}${element("figcaption", block.caption)}</figure>`;
  }
}

export function toHtml({ title, blocks }: ReportDocument): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", title)}<style>${STYLE}</style></head>
<body><main>${element("h1", title)}
${blocks.map(render).join("\n")}
</main></body></html>
`;
}
