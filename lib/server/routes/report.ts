import { z } from "zod";
import { archiveStem } from "../../model/format";
import { archiveReport } from "../report/archive-report";
import { REPORT_TYPES, reportQuery, reportResponse } from "../report/response";
import { defineArchiveRoute } from "../route";

export const reportRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/report",
    summary: "A report of the investigation, as Markdown or as one self-contained HTML file",
    query: z.object(reportQuery),
    produces: REPORT_TYPES,
    async handle({ archive, index, query, ...opened }) {
      const [notes, verdicts] = await Promise.all([opened.notes(), opened.verdicts()]);
      const report = await archiveReport({ archive, index, notes, verdicts, zone: query.tz });
      return reportResponse(report, query, `${archiveStem(archive.name)}-report`);
    },
  }),
];
