import { z } from "zod";
import type { Tie } from "../../model/api/describe";
import type { Relative, ResourceRow } from "../../model/api/explore";
import { QueryError } from "../../model/errors";
import { namesKind } from "../../model/short-names";
import { named, OBJECT, offsetOf, optionalText, PAGE, pageOf } from "./fields";
import { type Ask, defineTool, type Tool } from "./tool";

const YAML_LINES = 120;

/** Takes what `oc get` would. A kind that the archive lacks must not read as an empty list. */
async function kindOf(word: string, ask: Ask): Promise<string> {
  const { kinds } = await ask("GET /archives/{id}/resources/kinds");
  const found = kinds.find(({ kind }) => namesKind(word, kind));
  if (found) return found.kind;
  throw new QueryError(
    `This archive holds no ${word}, which may not have been collected. list_objects without a kind names those that it holds.`,
  );
}

function brief({ namespace, name, columns, path, line }: ResourceRow): object {
  return { namespace, name, ...columns, path, line };
}

export const OBJECT_TOOLS: readonly Tool[] = [
  defineTool({
    name: "list_objects",
    title: "List objects",
    description:
      "Kubernetes objects of one kind as they were at collection, with the columns of `oc get`; kind Event gives events, newest first. Without a kind, the kinds that the archive holds.",
    input: {
      kind: optionalText("Such as Pod, Event, co or deployments"),
      group: OBJECT.group,
      namespace: optionalText("All namespaces by default"),
      node: z.string().optional(),
      labels: optionalText("A label selector, such as app=etcd"),
      unhealthy: z.boolean().optional().describe("Only what is failed, degraded or not ready, or Warning events"),
      q: optionalText("Words that the name or the columns must hold"),
      ...PAGE,
    },
    async run({ kind: word, ...input }, { ask, links }) {
      if (!word) {
        const { kinds } = await ask("GET /archives/{id}/resources/kinds");
        const counts = kinds.map(({ group, kind, count }) => [group ? `${kind}.${group}` : kind, count]);
        return { kinds: Object.fromEntries(counts), link: links.page("resources") };
      }
      const kind = await kindOf(word, ask);
      const { total, resources, next } = await ask("GET /archives/{id}/resources", { ...input, kind });
      const { limit: _, cursor: __, ...filter } = input;
      return { kind, total, objects: resources.map(brief), next, link: links.page("resources", { ...filter, kind }) };
    },
  }),
  defineTool({
    name: "get_object",
    title: "Describe an object",
    description: `One object's conditions, containers and newest events. With \`yaml\`, its YAML instead, ${YAML_LINES} lines at a time.`,
    input: { ...OBJECT, yaml: z.boolean().optional(), cursor: PAGE.cursor },
    async run({ yaml, cursor, ...object }, { ask, links }) {
      const detail = await ask("GET /archives/{id}/resource", { ...object, kind: await kindOf(object.kind, ask) });
      const { resource, notice, containers, events } = detail;
      const head = { kind: resource.kind, ...brief(resource), notice, link: links.resource(resource) };
      if (yaml) {
        const { items, ...page } = pageOf(detail.yaml.split("\n"), { limit: YAML_LINES, cursor });
        return { ...head, line: detail.yamlLine && detail.yamlLine + offsetOf(cursor), yaml: items, ...page };
      }
      const conditions = detail.conditions.map(({ mentions: _, ...condition }) => condition);
      return {
        ...head,
        labels: resource.labels,
        conditions,
        containers,
        totalEvents: events.total,
        events: events.resources.slice(0, 8).map(brief),
      };
    },
  }),
  defineTool({
    name: "get_dependencies",
    title: "What an object depends on",
    description:
      "What an object needs (ConfigMaps, Secrets, claims, its node) and what needs it, each with any ailment; then its owners, what it owns, and an operator's related objects. One that the archive lacks may merely not have been collected.",
    input: { ...OBJECT, ...PAGE },
    async run({ limit, cursor, ...object }, { ask, links }) {
      const address = { ...object, kind: await kindOf(object.kind, ask) };
      const [{ resource, owners, related, children }, { notice, ...ties }] = await Promise.all([
        ask("GET /archives/{id}/resource", address),
        ask("GET /archives/{id}/resource/ties", address),
      ]);
      const owned = children.resources.map((child) => ({ ...child, collected: true }));
      const all = Object.entries<readonly (Relative & Partial<Omit<Tie, keyof Relative>>)[]>({
        ...ties,
        ownedBy: owners,
        owns: owned,
        related,
      }).flatMap(([relation, others]) =>
        others.map((other) => {
          const { role, through, health, collected } = other;
          return { relation, role, object: named(other), through, inArchive: collected, health };
        }),
      );
      const { items, ...page } = pageOf(all, { limit, cursor });
      const { path, line } = resource;
      return {
        object: named(resource),
        path,
        line,
        notice,
        dependencies: items,
        ...page,
        link: links.resource(resource),
      };
    },
  }),
];
