import { z } from "zod";
import { QueryError } from "../../model/errors";
import { archiveHref, compareHref } from "../../model/view";
import { cited, named, optionalText, PAGE, pageOf } from "./fields";
import { defineTool, type Tool } from "./tool";

export const DIAGNOSIS_TOOLS: readonly Tool[] = [
  defineTool({
    name: "list_archives",
    title: "List archives",
    description:
      "The must-gathers and other archives that you may read, newest first, each with its id and verdict. Start here.",
    perArchive: false,
    input: { q: optionalText("Part of a name, case number, cluster id or version"), ...PAGE },
    async run(input, { ask }) {
      const { archives, next } = await ask("GET /archives", input);
      const shown = archives.map(({ id, name, caseNumber, state, error, collectedAt, cluster, counts, health }) => ({
        ...{ id, name, caseNumber, state, error, collectedAt, cluster, counts, health },
        link: archiveHref(id),
      }));
      return { archives: shown, next, link: "/" };
    },
  }),
  defineTool({
    name: "get_verdict",
    title: "Verdict and findings",
    description:
      'Whether the cluster is broken and the likeliest cause, with the findings, most important first. A verdict of "unknown" means that too little was collected, not that all is well. get_finding gives the evidence.',
    input: PAGE,
    async run(input, { ask, links }) {
      const [overview, all] = await Promise.all([
        ask("GET /archives/{id}/overview"),
        ask("GET /archives/{id}/findings"),
      ]);
      const { health, headline, detail, caveat } = overview.assessment;
      const standing = new Set(overview.findings.map(({ id }) => id));
      const { items, ...page } = pageOf(all.findings, input);
      const findings = items.map(({ id, title, severity, status, confidence, chain }) => ({
        ...{ id, title, severity, status, confidence },
        dismissed: standing.has(id) ? null : true,
        evidence: chain[0]?.evidence[0],
        link: links.finding(id),
      }));
      const { cluster, collectedAt } = overview;
      return {
        verdict: health,
        headline,
        detail,
        caveat,
        cluster,
        collectedAt,
        findings,
        ...page,
        link: links.page(""),
      };
    },
  }),
  defineTool({
    name: "get_finding",
    title: "Explain a finding",
    description:
      "One finding's explanation, next steps, and chain from root cause to symptom. Each step cites the lines that show it; `causedBy` is the position of its cause.",
    input: { finding: z.string().describe("An id from get_verdict"), ...PAGE },
    async run(input, { ask, links }) {
      const finding = await ask("GET /archives/{id}/findings/{findingId}", { findingId: input.finding });
      const { id, title, severity, status, confidence, confidenceReason, explanation, evidenceEnds, nextSteps } =
        finding;
      const { items, ...page } = pageOf(finding.chain, input);
      const chain = items.map(({ summary, start, end, node, object, causedBy, why, evidence }) => ({
        ...{ summary, start, end, node, object: named(object), causedBy, why },
        evidence: evidence.slice(0, 2).map((line) => cited(line, links)),
      }));
      const about = { id, title, severity, status, confidence, confidenceReason, explanation, evidenceEnds, nextSteps };
      return { ...about, chain, ...page, link: links.finding(id) };
    },
  }),
  defineTool({
    name: "list_checks",
    title: "Health checks",
    description:
      'Standing checks of etcd, certificates, upgrade readiness, operators, capacity and more. "unknown" means that what a check needs was not collected. With `check`, the objects that keep that one from passing.',
    input: { check: optionalText("An id, such as certificate-expiry"), ...PAGE },
    async run(input, { ask, links }) {
      const { checks } = await ask("GET /archives/{id}/checks");
      if (!input.check) {
        const { items, ...page } = pageOf(checks, input);
        const shown = items.map(({ id, status, summary, evidence }) => ({
          id,
          status,
          summary,
          evidence: evidence[0],
        }));
        return { checks: shown, ...page, link: links.page("checks") };
      }
      const check = checks.find(({ id }) => id === input.check);
      if (!check) throw new QueryError(`There is no such check. The ids are ${checks.map(({ id }) => id).join(", ")}.`);
      const { id, area, status, summary, evidence } = check;
      const items = check.items.map(({ object, note, evidence }) => ({ object: named(object), note, evidence }));
      return { id, status, summary, evidence, ...pageOf(items, input), link: links.page(`checks/${area}`) };
    },
  }),
  defineTool({
    name: "compare_archives",
    title: "Compare two archives",
    description:
      "What differs between two clusters, or two gathers of one: versions, settings, operators, nodes, workloads, events and findings, most telling first.",
    perArchive: false,
    input: {
      a: z.string().describe("An archive's id, usually the healthy or earlier one"),
      b: z.string().describe("The other's"),
      ...PAGE,
    },
    async run({ a, b, ...paging }, { ask }) {
      const { differences, relation } = await ask("GET /compare", { a, b });
      const { items, ...page } = pageOf(differences, paging);
      const shown = items.map(({ area, subject, summary, a, b, sources }) => ({
        area,
        subject,
        summary,
        a,
        b,
        evidence: { a: sources.a.evidence[0], b: sources.b.evidence[0] },
      }));
      return { relation: relation.summary, differences: shown, ...page, link: compareHref(a, b) };
    },
  }),
];
