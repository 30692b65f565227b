import { z } from "zod";
import type { Evidence } from "../../model/contract";
import { visible } from "../../model/format";
import { isZone, UTC } from "../../model/zone";
import { download } from "../route";
import { toHtml } from "./html";
import { toMarkdown } from "./markdown";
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

/** The query fields of every report route. */
export const reportQuery = {
  format: z.enum(["markdown", "html"]).default("markdown"),
  tz: z
    .string()
    .max(64)
    .refine(isZone, "give an IANA time zone, such as Europe/Prague")
    .default(UTC)
    .describe("The zone in which times are written"),
};

export const REPORT_TYPES = ["text/markdown", "text/html"];

/** `name` is the file's, without an extension. */
export function reportResponse(document: ReportDocument, format: "markdown" | "html", name: string): Response {
  return format === "html"
    ? download(visible(toHtml(document)), "text/html; charset=utf-8", `${name}.html`)
    : download(visible(toMarkdown(document)), "text/markdown; charset=utf-8", `${name}.md`);
}
