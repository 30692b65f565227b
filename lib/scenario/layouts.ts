import { dump } from "js-yaml";
import { groupBy } from "../model/collections";
import { type JsonObject, textAt } from "../model/json";
import type { At, Clock } from "./clock";
import { NodeBuilder } from "./cluster-builders";
import type { LogBuilder } from "./log-builder";
import type { ObjectBuilder } from "./object-builder";
import { PodBuilder } from "./pod-builder";

/** Text by path. */
export type Files = Record<string, string>;

export interface ScenarioContent {
  clock: Clock;
  collectedAt: At;
  objects: readonly ObjectBuilder[];
  events: readonly JsonObject[];
  alerts: readonly JsonObject[];
  bootstrapJournals: ReadonlyMap<string, LogBuilder>;
}

interface HostJournal {
  host: string;
  unit: string;
  log: LogBuilder;
}

const JOURNAL_TAGS: Record<string, string> = { kubelet: "hyperkube", bootkube: "bootkube.sh" };

export function writeMustGather(content: ScenarioContent): Files {
  const { clock, collectedAt, objects, alerts } = content;
  const files: Files = { timestamp: `${clock.go(collectedAt)} m=+0.1\n${clock.go(collectedAt)} m=+0.9\n` };
  for (const [folder, items] of groupBy(allObjects(content), folderOf)) {
    if (folder.startsWith("namespaces/")) files[`${folder}.yaml`] = yaml(listOf(items));
    else for (const item of items) files[`${folder}/${textAt(item, "metadata", "name")}.yaml`] = yaml(item);
  }
  for (const pod of objects.filter((object) => object instanceof PodBuilder)) {
    const folder = `namespaces/${pod.ref.namespace}/pods/${pod.name}`;
    files[`${folder}/${pod.name}.yaml`] = yaml(pod.toJson());
    for (const { name, log, previousLog } of pod.containers) {
      for (const [run, lines] of Object.entries({ current: log.lines(), previous: previousLog.lines() })) {
        const text = lines.map((line) => `${clock.kubeletPrefix(line.at)} ${line.text}\n`).join("");
        files[`${folder}/${name}/${name}/logs/${run}.log`] = text;
      }
    }
  }
  const journals = nodesOf(content).flatMap((node) => journalsOf(node).map((journal) => ({ ...journal, node })));
  for (const [path, merged] of groupBy(journals, ({ node, unit }) => `${node.role}s/${unit}_service.log`)) {
    files[`host_service_logs/${path}`] = journalText(content, merged);
  }
  if (alerts.length > 0) {
    const data = { groups: [{ name: "cluster", rules: alerts }] };
    files["monitoring/prometheus/rules.json"] = JSON.stringify({ status: "success", data });
  }
  return files;
}

export function writeInstallerBundle(content: ScenarioContent): Files {
  const files: Files = {};
  for (const [plural, items] of groupBy(allObjects(content), pluralOf)) {
    files[`resources/${plural}.json`] = JSON.stringify({ ...listOf(items), kind: "List" }, null, 4);
  }
  for (const [unit, log] of content.bootstrapJournals) {
    files[`bootstrap/journals/${unit}.log`] = journalText(content, [{ host: "bootstrap", unit, log }]);
  }
  for (const node of nodesOf(content).filter(({ role }) => role === "master")) {
    for (const journal of journalsOf(node)) {
      files[`control-plane/${node.name}/journals/${journal.unit}.log`] = journalText(content, [journal]);
    }
  }
  for (const pod of content.objects.filter((object) => object instanceof PodBuilder)) {
    for (const { name, log } of pod.containers) {
      const lines = log.lines().map((line) => `${line.text}\n`);
      const path = `control-plane/${pod.node}/containers/${name}-${pod.uid.slice(-12)}.log`;
      if (pod.node && lines.length > 0) files[path] = lines.join("");
    }
  }
  return files;
}

export function writeLooseFiles(content: ScenarioContent, kinds: readonly string[]): Files {
  const files: Files = {};
  const chosen = allObjects(content).filter((object) => kinds.includes(String(object.kind)));
  for (const [plural, items] of groupBy(chosen, pluralOf)) {
    files[`${plural}.yaml`] = yaml({ ...listOf(items), apiVersion: "v1", kind: "List" });
  }
  for (const journal of nodesOf(content).flatMap(journalsOf)) {
    files[`journalctl-${journal.unit}-${journal.host}.txt`] = journalText(content, [journal]);
  }
  return files;
}

function allObjects({ objects, events }: ScenarioContent): JsonObject[] {
  return [...objects.map((object) => object.toJson()), ...events];
}

function nodesOf({ objects }: ScenarioContent): NodeBuilder[] {
  return objects.filter((object) => object instanceof NodeBuilder);
}

/** Journals use the short host name. */
function journalsOf(node: NodeBuilder): HostJournal[] {
  return [...node.journals].map(([unit, log]) => ({ host: node.name.split(".")[0] as string, unit, log }));
}

function journalText({ clock, collectedAt }: ScenarioContent, journals: readonly HostJournal[]): string {
  const lines = journals
    .flatMap(({ host, unit, log }) => log.lines().map((line) => ({ ...line, host, tag: JOURNAL_TAGS[unit] ?? unit })))
    .sort((a, b) => clock.micros(a.at) - clock.micros(b.at));
  const body = lines.map(({ at, host, tag, text }) => `${clock.journal(at)} ${host} ${tag}[1500]: ${text}\n`);
  return `${clock.journalHeader(lines[0]?.at ?? 0, collectedAt)}\n${body.join("")}`;
}

function pluralOf(object: JsonObject): string {
  return `${String(object.kind).toLowerCase().replace(/y$/, "ie").replace(/s$/, "se")}s`;
}

function folderOf(object: JsonObject): string {
  const [group, version] = String(object.apiVersion).split("/");
  const namespace = textAt(object, "metadata", "namespace");
  const scope = namespace ? `namespaces/${namespace}` : "cluster-scoped-resources";
  return `${scope}/${version ? group : "core"}/${pluralOf(object)}`;
}

function listOf(items: JsonObject[]): JsonObject {
  return { apiVersion: items[0]?.apiVersion, items, kind: `${items[0]?.kind}List`, metadata: { resourceVersion: "" } };
}

/** As oc 4.6 writes it: sorted keys, list dashes at their key's column, nothing folded. */
function yaml(value: JsonObject): string {
  const plain: unknown = JSON.parse(JSON.stringify(value));
  return `---\n${dump(plain, { sortKeys: true, seqNoIndent: true, lineWidth: -1, quoteStyle: "double" })}`;
}
