// Pages that the server draws itself, because whoever sees them may load nothing else.
import { createHash } from "node:crypto";

const STYLE = `
:root{color-scheme:light dark;--ground:#f6f7f9;--card:#fff;--ink:#1b1f27;--soft:#535c6b;--line:#c9ced6;--bad:#b3261e}
@media(prefers-color-scheme:dark){:root{--ground:#111318;--card:#1b1e25;--ink:#e8eaee;--soft:#a3abb8;--line:#454c59;--bad:#ff9d94}}
*{box-sizing:border-box}
body{margin:0;min-height:100vh;display:grid;place-items:center;background:var(--ground);color:var(--ink);font:15px/1.5 system-ui,sans-serif}
main{width:min(26rem,92vw);padding:2rem;background:var(--card);border:1px solid var(--line);border-radius:.6rem}
h1{margin:0 0 1rem;font-size:1.3rem}
p{margin:0 0 1rem;color:var(--soft);overflow-wrap:anywhere}
p[role=alert]{color:var(--bad)}
label{display:block;margin-bottom:1rem;font-weight:500}
input{width:100%;margin-top:.3rem;padding:.5rem .6rem;border:1px solid var(--line);border-radius:.35rem;background:var(--ground);color:inherit;font:inherit}
button,.button{display:block;width:100%;padding:.55rem;border:0;border-radius:.35rem;background:#1f5fd0;color:#fff;font:inherit;font-weight:600;text-align:center;text-decoration:none;cursor:pointer}
details{margin-top:1.2rem}
summary{margin-bottom:.8rem;color:var(--soft);cursor:pointer}
`;
const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `content` is HTML. */
export function plainPage(status: number, title: string, content: string): Response {
  const html = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escapeHtml(title)}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><h1>${escapeHtml(title)}</h1>${content}</main></body></html>`;
  return new Response(html, {
    status,
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY },
  });
}

export function redirect(location: string, cookies: string[] = []): Response {
  const headers = new Headers({ Location: location });
  for (const cookie of cookies) headers.append("Set-Cookie", cookie);
  return new Response(null, { status: 303, headers });
}
