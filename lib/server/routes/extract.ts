import { z } from "zod";
import { QueryError } from "../../model/errors";
import { archiveStem } from "../../model/format";
import { notFound } from "../api-error";
import { extractOf } from "../extract/extract";
import { Scope } from "../extract/scope";
import { holdsNamespace } from "../kube/objects";
import { queryList, queryTime } from "../query";
import { defineArchiveRoute, download } from "../route";

export const extractRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/extract",
    summary: "A masked .tar.gz in must-gather's layout: the whole archive, or a part of it.",
    query: z.object({
      namespace: queryList.default([]),
      finding: z
        .string()
        .optional()
        .describe("Takes the namespaces, nodes and objects of its chain, and the files it cites"),
      from: queryTime.optional().describe("Narrows events and log lines"),
      to: queryTime.optional(),
    }),
    produces: ["application/gzip"],
    async handle({ index, archive, finding, query, services }) {
      const { namespace: namespaces, from, to } = query;
      if (from !== undefined && to !== undefined && from > to) throw new QueryError("`from` must be before `to`.");
      for (const name of namespaces) {
        if ((await holdsNamespace(index, name)) || index.sources.some(({ namespace }) => namespace === name)) continue;
        throw notFound(`This archive holds nothing of the namespace "${name}". Check its spelling.`);
      }
      const scope = new Scope({
        namespaces,
        from,
        to,
        finding: query.finding ? await finding(query.finding) : undefined,
      });
      return download(
        extractOf(index, scope, services),
        "application/gzip",
        `${archiveStem(archive.name)}-extract.tar.gz`,
      );
    },
  }),
];
