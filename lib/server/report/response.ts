import { z } from "zod";
import { visible } from "../../model/format";
import { isZone, sentenceInZone, sentencesInZone, UTC } from "../../model/zone";
import { download } from "../route";
import type { Block, ReportDocument } from "./document";
import { toHtml } from "./html";
import { toMarkdown } from "./markdown";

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

function inZone(block: Block, zone: string): Block {
  if (block.type === "picture")
    return {
      ...block,
      caption: sentenceInZone(block.caption, zone),
      instead: block.instead.map((inner) => inZone(inner, zone)),
    };
  const moved = sentencesInZone(block, zone);
  return moved.type === "paragraph" || moved.type === "heading"
    ? { ...moved, text: sentenceInZone(moved.text, zone) }
    : moved;
}

/** `name` is the file's, without an extension. */
export function reportResponse(
  written: ReportDocument,
  { format, tz }: { format: "markdown" | "html"; tz: string },
  name: string,
): Response {
  const document = { ...written, blocks: written.blocks.map((block) => inZone(block, tz)) };
  return format === "html"
    ? download(visible(toHtml(document)), "text/html; charset=utf-8", `${name}.html`)
    : download(visible(toMarkdown(document)), "text/markdown; charset=utf-8", `${name}.md`);
}
