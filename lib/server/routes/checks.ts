import { z } from "zod";
import type { AreaPages } from "../../analysis/checks";
import { countedLoad } from "../../analysis/checks/api-load";
import { REQUEST_COUNTS } from "../../analysis/checks/request-counts";
import {
  alertsSchema,
  apiLoadSchema,
  type Check,
  capacitySchema,
  certificatePageSchema,
  checksSchema,
  etcdSchema,
  machineConfigSchema,
  machineConfigsSchema,
  operatorsSchema,
  upgradeSchema,
} from "../../model/api/checks";
import { parseTime } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { auditLoad, hasAuditLogs } from "../../store/audit/load";
import { nextOffset, sliceOf } from "../../store/slices";
import { describeMachineConfig } from "../explore/machine-config";
import { searchText, sliceQuery } from "../explore/queries";
import { wholeOfType } from "../explore/whole-objects";
import { queryBoolean, queryTime } from "../query";
import { defineArchiveRoute } from "../route";

function pageOf<Area extends keyof AreaPages>(index: ArchiveIndex, area: Area): Promise<AreaPages[Area]> {
  return index.json(`checks-${area}`);
}

const auditOnly = searchText.optional().describe("With audit logs: only the requests under this name in `top`");

export const checksRoutes = [
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/checks",
    summary: "Every check, with its outcome and evidence.",
    response: checksSchema,
    handle: async ({ index }) => ({ checks: await index.json<Check[]>("checks") }),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/etcd",
    summary: "etcd's members, their databases, and what their logs say of their speed.",
    response: etcdSchema,
    handle: ({ index }) => pageOf(index, "etcd"),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/certificates",
    summary: "Every certificate in any object, once, the soonest to expire first.",
    query: z.object({
      q: searchText.default("").describe("Words that its subject, issuer, names, fingerprint or holders must hold"),
      inUse: queryBoolean.optional().describe("Leaves out those whose role is kept"),
      ...sliceQuery(1000),
    }),
    response: certificatePageSchema,
    async handle({ index, query }) {
      const words = query.q.toLowerCase().split(/\s+/);
      const found = (await pageOf(index, "certificates")).filter(
        ({ subject, issuer, names, fingerprint, uses, role }) => {
          const holders = uses.map(({ kind, namespace, name }) => `${kind}/${namespace ?? ""}/${name}`);
          const text = [subject, issuer, fingerprint, ...names, ...holders].join(" ").toLowerCase();
          return !(query.inUse && role === "kept") && words.every((word) => text.includes(word));
        },
      );
      const slice = sliceOf(query);
      return {
        total: found.length,
        certificates: found.slice(slice.offset, slice.offset + slice.limit),
        next: nextOffset(slice, found.length),
      };
    },
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/upgrade",
    summary: "The version history with durations, and the APIs that are due for removal with their callers.",
    response: upgradeSchema,
    handle: ({ index }) => pageOf(index, "upgrade"),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/operators",
    summary: "Each operator that OLM manages, with its catalog, Subscription, InstallPlan and CSV.",
    response: operatorsSchema,
    handle: ({ index }) => pageOf(index, "operators"),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/capacity",
    summary: "Each node's requests and limits against what it can allocate.",
    response: capacitySchema,
    handle: ({ index }) => pageOf(index, "capacity"),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/machine-configs",
    summary: "The machine configs, and each node's current and desired one.",
    response: machineConfigsSchema,
    handle: ({ index }) => pageOf(index, "machine-config"),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/machine-config",
    summary: "One machine config's files, units and settings, decoded; or how it differs from another.",
    query: z.object({ name: z.string(), against: z.string().optional(), entry: z.string().optional() }),
    response: machineConfigSchema,
    handle: ({ index, query }) => describeMachineConfig(index, query),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/api-load",
    summary: "Who asked the API for what, from audit logs; without them, from APIRequestCounts.",
    query: z.object({
      ...{ from: queryTime.optional(), to: queryTime.optional() },
      ...{
        user: auditOnly,
        verb: auditOnly,
        resource: auditOnly,
        status: auditOnly,
        source: auditOnly,
        agent: auditOnly,
      },
    }),
    response: apiLoadSchema,
    handle: ({ index, query, signal }) =>
      hasAuditLogs(index)
        ? auditLoad(index, query, signal)
        : index.memo("counted-load", async () =>
            countedLoad(await wholeOfType(index, REQUEST_COUNTS), parseTime(index.manifest.collectedAt)),
          ),
  }),
  defineArchiveRoute({
    method: "GET",
    path: "/archives/{id}/alerts",
    summary: "Pending and firing alerts with their labels and runbooks, and the scrape targets that are down.",
    response: alertsSchema,
    handle: ({ index }) => pageOf(index, "alerts"),
  }),
];
