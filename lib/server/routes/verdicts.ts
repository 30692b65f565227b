import { z } from "zod";
import { isCoveredBy } from "../../analysis/identity/succession";
import { verdictListSchema, verdictSchema } from "../../model/api";
import { ApiError, unlessRefused } from "../api-error";
import { isoTime } from "../catalogue/schema";
import { changeMarks, conclusionsOf } from "../marks/digest";
import { historyOf, type PastFinding } from "../marks/finding-history";
import { removeVerdicts, verdictsOf } from "../marks/verdicts";
import { defineArchiveRoute, defineRoute } from "../route";
import { archiveParams } from "./archives";

const verdictParams = archiveParams.extend({ findingId: z.string().min(1).max(500) });

function diagnosisChanged(): ApiError {
  const message = "The diagnosis has changed since you read it. Reload, and review the finding as it is now.";
  return new ApiError(409, "diagnosis_changed", message);
}

export const verdictsRoutes = [
  defineRoute({
    method: "GET",
    path: "/archives/{id}/verdicts",
    summary: "List the findings that were confirmed or dismissed.",
    params: archiveParams,
    response: verdictListSchema,
    handle: ({ services, params }) => verdictsOf(services.catalogue, params.id),
  }),
  defineArchiveRoute({
    method: "PUT",
    path: "/archives/{id}/verdicts/{findingId}",
    summary: "Mark a finding confirmed or dismissed.",
    params: verdictParams,
    body: verdictSchema.pick({ verdict: true }).extend({
      revision: z.string().nullish().describe("The archive's when you read the finding; a stale one is refused"),
    }),
    response: verdictSchema,
    async handle({ services: { catalogue }, user, params, body, findArchive, index, finding }) {
      const { id, formerly } = await finding(params.findingId);
      const revision = (await findArchive(params.id)).revision as string;
      if ((body.revision ?? revision) !== revision) throw diagnosisChanged();
      const columns = { verdict: body.verdict, author: user.name, updated_at: Date.now() };
      const done = await changeMarks(
        catalogue,
        await conclusionsOf(params.id, revision, index),
        async (transaction) => {
          const history = await historyOf(transaction, params.id);
          const [seen, today] = [history.get(params.findingId), history.get(id)] as [PastFinding, PastFinding];
          if (body.verdict === "dismissed" && !isCoveredBy(today.outline, [seen.outline])) throw diagnosisChanged();
          await removeVerdicts(transaction, params.id, id);
          await transaction
            .insertInto("verdicts")
            .values({
              archive_id: params.id,
              finding_id: params.findingId,
              reviewed: JSON.stringify(seen.outline),
              ...columns,
            })
            .execute();
        },
      );
      if (!done) throw diagnosisChanged();
      const updatedAt = isoTime(columns.updated_at);
      return { findingId: id, verdict: body.verdict, author: user.name, updatedAt, reviewedAs: formerly };
    },
  }),
  defineRoute({
    method: "DELETE",
    path: "/archives/{id}/verdicts/{findingId}",
    summary: "Take a finding's mark away, also that of a finding which is gone.",
    params: verdictParams,
    status: 204,
    async handle({ services: { catalogue }, params, findArchive, openArchive }) {
      const opened = await unlessRefused(409, openArchive(params.id));
      if (!opened) return removeVerdicts(catalogue, params.id, params.findingId);
      const conclusions = await conclusionsOf(
        params.id,
        (await findArchive(params.id)).revision as string,
        opened.index,
      );
      const done = await changeMarks(catalogue, conclusions, (transaction) =>
        removeVerdicts(transaction, params.id, params.findingId),
      );
      if (!done) throw diagnosisChanged();
    },
  }),
];
