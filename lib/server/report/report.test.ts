import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { indexFiles, type TestIndex } from "../../indexer/testing/index-files";
import type { Note, Verdict } from "../../model/api";
import type { DetailedFinding } from "../../model/findings";
import { exampleFiles } from "../../scenario";
import { csvCell } from "../explore/csv";
import { archiveReport } from "./archive-report";
import type { Block } from "./document";
import { toHtml } from "./html";
import { toMarkdown } from "./markdown";
import { reportResponse } from "./response";
import { svg } from "./svg";

const markdownOf = (block: Block) => toMarkdown({ title: "T", blocks: [block] }).slice("# T\n\n".length, -1);

describe("text stays text", () => {
  test("in every place of an HTML report", () => {
    const text = `"><script>alert(1)</script>`;
    const html = toHtml({
      title: text,
      blocks: [
        { type: "heading", level: 2, text },
        { type: "paragraph", lead: text, text },
        { type: "facts", facts: [[text, text]] },
        { type: "table", headers: [text], rows: [[text]] },
        { type: "list", items: [text] },
        { type: "code", caption: text, text },
        { type: "evidence", evidence: { path: text, line: 1, text } },
        { type: "picture", svg: svg("text", { "aria-label": text }, text), caption: text, instead: [] },
      ],
    });
    expect(html).not.toContain("<script");
    expect(html.split("&#34;&#62;&#60;script&#62;")).toHaveLength(18);
  });

  test.each([
    ["![x](http://a.example/b) <img src=x>", "!\\[x\\](http://a.example/b) \\<img src=x\\>"],
    ["# one\n- two\n3. three\n===\n    four", "\\# one  \n\\- two  \n3\\. three  \n\\===  \nfour"],
    ["*a* _b_ `c` &amp; d\\", "\\*a\\* \\_b\\_ \\`c\\` \\&amp; d\\\\"],
    ["kubelet_service.log on 10.0.0.1", "kubelet_service.log on 10.0.0.1"],
  ])("in the Markdown paragraph %j", (text, expected) => {
    expect(markdownOf({ type: "paragraph", text })).toBe(expected);
  });

  test("in a Markdown table or fence", () => {
    expect(markdownOf({ type: "table", headers: ["H"], rows: [["a|b\nc"]] })).toBe("| H |\n| --- |\n| a\\|b c |");
    expect(markdownOf({ type: "code", text: "````\n# out" })).toBe("`````\n````\n# out\n`````");
  });
});

describe("an archive's report", () => {
  let example: TestIndex;
  let top: DetailedFinding;
  beforeAll(async () => {
    example = await indexFiles(exampleFiles("broken"));
    top = (await example.index.json<DetailedFinding[]>("findings"))[0]!;
  });
  afterAll(() => example.dispose());

  const reportOf = (verdict: Verdict["verdict"], notes: Note[] = []) =>
    archiveReport({
      archive: { name: "example", caseNumber: "0042", synthetic: true },
      index: example.index,
      notes,
      verdicts: [{ findingId: top.id, verdict, author: "ann", updatedAt: "" }],
      zone: "Asia/Tokyo",
    });

  test("has the finding with its verdict and evidence, the notes and a picture, in the chosen zone", async () => {
    const anchor = { type: "moment", time: top.chain[0]!.start };
    const report = await reportOf("confirmed", [{ text: "Customer saw it here", author: "bob", anchor } as Note]);
    const markdown = toMarkdown(report);
    const { path, line, text } = top.chain[0]!.evidence[0]!;
    expect(markdown).toMatch(/^# Case 0042: example\n/);
    expect(markdown).toContain("**Verdict:** confirmed by ann");
    expect(markdown).toContain(`${path}:${line}\n${text.trim()}`);
    expect(markdown).toMatch(/by bob, at .{19} UTC\+09:00: {2}\nCustomer saw it here/);
    for (const evidence of top.chain[0]!.evidence) expect(markdown).toContain(`${evidence.path}:${evidence.line}\n`);
    expect(markdown).toMatch(/Gap of [\d.]+ s from /);
    const html = toHtml(report);
    expect(html).toContain("<title>Gap</title>");
    expect(html).toMatch(/<svg.*ClusterOperator.*Note 1.*<\/svg>/s);
    expect(html).toMatch(/<circle[^>]*><\/circle><text[^>]*>1<\/text>/);
    expect(html).not.toMatch(/NaN|<[a-z]+[^>]* (src|href)=/);
  });

  test("lists a dismissed finding, and does not lead with it", async () => {
    const { blocks } = await reportOf("dismissed");
    expect(blocks.filter((block) => "text" in block && block.text === top.title)).toEqual([]);
    const rows = blocks.flatMap((block) => (block.type === "table" ? block.rows : []));
    expect(rows.find(([title]) => title === top.title)).toContain("dismissed by ann");
  });
});

test("no control character of an object's field leaves in a report or a CSV file", async () => {
  const text = "red\x1b[31m\x07\u009b\rover";
  for (const format of ["markdown", "html"] as const) {
    const report = { title: text, blocks: [{ type: "code" as const, text }] };
    const body = await reportResponse(report, { format, tz: "UTC" }, "r").text();
    expect(body).toContain("red␛[31m␇");
    expect(body).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect(csvCell(text)).toBe("red␛[31m␇\ufffd␍over");
});
