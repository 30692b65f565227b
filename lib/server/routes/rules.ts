import { z } from "zod";
import { draftRule } from "../../analysis/rules/custom/draft";
import { type PreviewedArchive, rulePreviewSchema, savedRulesSchema, teamRulesSchema } from "../../model/api/rules";
import { readEntry } from "../../store/logs/entry";
import { notFound } from "../api-error";
import { listArchives } from "../archives/list";
import { servedRevision } from "../catalogue/archives";
import { lineNumber } from "../explore/queries";
import { queueRenewals } from "../jobs/renewals";
import { defineArchiveRoute, defineRoute, download } from "../route";
import { checkRules } from "../rules/check-rules";
import { previewRule } from "../rules/preview";
import { describeRules, editableRule, saveRules, TYPED, teamRules } from "../rules/team-rules";
import type { Services } from "../services";

/** Each is searched in full, so a preview goes through them a few at a time. */
const ARCHIVES_PER_PREVIEW = 5;

const ruleParams = z.object({ ruleId: z.string() });
const yaml = z
  .string()
  .refine((text) => !text.includes("\0"), "this is not UTF-8 text; save the file as UTF-8")
  .describe("YAML: one rule, a list of them, or several between --- lines");

async function applyRules(services: Services): Promise<void> {
  await queueRenewals(services);
  services.queue.notify();
}

export const rulesRoutes = [
  defineRoute({
    method: "GET",
    path: "/rules",
    summary: "List the team's rules, and what is wrong with those that cannot be used.",
    response: teamRulesSchema,
    handle: ({ services, user }) => describeRules(services, user),
  }),
  defineRoute({
    method: "GET",
    path: "/rules.yaml",
    summary: "Export the team's rules, as a file to import or to put in GATHERLINE_RULES.",
    produces: ["application/yaml"],
    async handle({ services }) {
      const texts = (await teamRules(services)).rules.map(({ text }) => `---\n${text}`);
      return download(texts.join(""), "application/yaml; charset=utf-8", "gatherline-rules.yaml");
    },
  }),
  defineRoute({
    method: "POST",
    path: "/rules",
    summary: "Save or import rules. The good ones are saved, and archives are then analysed again in the background.",
    body: z.object({
      text: yaml,
      replace: z.boolean().default(false).describe("Replaces saved rules with the same ids"),
    }),
    response: savedRulesSchema,
    async handle({ services, user, body }) {
      const saved = await saveRules(services, user, body);
      await applyRules(services);
      return saved;
    },
  }),
  defineRoute({
    method: "PUT",
    path: "/rules/{ruleId}",
    summary: "Change a saved rule. For its author and admins.",
    params: ruleParams,
    body: z.object({ text: yaml }),
    response: savedRulesSchema,
    async handle({ services, user, params, body }) {
      const edited = await editableRule(services.catalogue, user, params.ruleId);
      const saved = await saveRules(services, user, { ...body, replace: false, edited });
      await applyRules(services);
      return saved;
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/rules/{ruleId}",
    summary: "Delete a saved rule. For its author and admins.",
    params: ruleParams,
    status: 204,
    async handle({ services, user, params }) {
      const { id } = await editableRule(services.catalogue, user, params.ruleId);
      await services.catalogue.deleteFrom("rules").where("id", "=", id).execute();
      await applyRules(services);
    },
  }),
  defineRoute({
    method: "POST",
    path: "/rule-preview",
    summary: "Check a rule without saving it, and see what it matches in the archives that you may see, newest first.",
    body: z.object({
      text: yaml,
      archive: z.string().nullish().describe("An archive to try first"),
      cursor: z
        .string()
        .regex(/^\d{1,15}\.\w+$/, "pass the previous page's `next`")
        .nullish(),
    }),
    response: rulePreviewSchema,
    async handle(context) {
      const { services, user, body } = context;
      const first = body.archive && !body.cursor ? [await context.findArchive(body.archive)] : [];
      const {
        rules: [read],
        problems,
      } = await checkRules([{ name: TYPED, text: body.text }]);
      if (!read || problems.length > 0) return { problems, archives: [], next: null };
      const page = { limit: ARCHIVES_PER_PREVIEW, cursor: body.cursor ?? undefined };
      const { rows, next } = await listArchives(services.catalogue, user, page);
      const archives: PreviewedArchive[] = [];
      for (const { id } of [...first, ...rows.filter((row) => row.id !== body.archive && servedRevision(row))]) {
        archives.push(await previewRule(read.rule, id, context));
      }
      return { problems, archives, next };
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/rule-draft",
    summary: "Draft a rule that matches a log line and its like in other clusters.",
    query: z.object({ path: z.string(), line: lineNumber }),
    response: z.object({ text: z.string() }),
    async handle({ index, query, signal }) {
      const entry = await readEntry(index, query.path, query.line, {}, signal);
      if (!entry) throw notFound(`This archive has no log line ${query.line} in "${query.path}".`);
      const { text, messageStart, node, namespace, pod } = entry.line;
      return {
        text: draftRule(
          text.slice(messageStart),
          [node, namespace, pod].flatMap((name) => name ?? []),
        ),
      };
    },
  }),
];
