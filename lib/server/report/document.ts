import type { Evidence } from "../../model/contract";
import type { Svg } from "./svg";

/** Every string is plain text: the renderers escape it, so nothing from an archive or a user can become markup. */
export type Block =
  | { type: "heading"; level: 2 | 3 | 4; text: string }
  | { type: "paragraph"; text: string; lead?: string; tone?: "critical" | "warning" | "ok" | "neutral" }
  | { type: "facts"; facts: readonly (readonly [label: string, value: string | null])[] }
  | { type: "table"; headers: readonly string[]; rows: readonly (readonly (string | null)[])[] }
  | { type: "list"; items: readonly string[] }
  | { type: "code"; text: string; caption?: string }
  | { type: "evidence"; evidence: Evidence }
  /** Drawn in HTML. Markdown, which is pasted where images cannot follow, gets `instead`. */
  | { type: "picture"; svg: Svg; caption: string; instead: readonly Block[] };

export interface ReportDocument {
  title: string;
  blocks: readonly Block[];
}
