import { formatCount } from "../../model/format";
import type { JsonObject } from "../../model/json";
import { parseTime } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import type { Bodied } from "../../store/resources/bodies";
import { ApiError, notFound } from "../api-error";
import { parseFieldSelector } from "./field-selector";
import { valuesAt } from "./json-path";
import { definitionOf, findObject, findObjects, holdsNamespace, wholeNumber } from "./objects";
import { kubeJson } from "./status";
import { TablePrinter } from "./table";
import { apiVersionOf, isListedIn, isProject, type KubeType, resourceName, wasCollected } from "./types";

const LARGEST_PAGE = 5000;
/** For a client that does not page. The whole answer is held in memory. */
const LARGEST_LIST = 20_000;

export interface ResourceRequest {
  index: ArchiveIndex;
  type: KubeType;
  namespace: string | null;
  query: URLSearchParams;
  asTable: boolean;
  signal: AbortSignal;
}

export async function listObjects(request: ResourceRequest): Promise<Response> {
  const { index, type, namespace, query, signal } = request;
  const definition = await definitionOf(index, type);
  const selectable = valuesAt(definition, ".selectableFields[*].jsonPath").map((path) => String(path).slice(1));
  const fields = parseFieldSelector(query.get("fieldSelector") ?? "", type, selectable);
  const labels = query.get("labelSelector") ?? "";
  const printer = await printerOf(request);
  const limit = Math.min(wholeNumber(query, "limit") ?? 0, LARGEST_PAGE);
  const { objects, next } = await findObjects(
    index,
    type,
    {
      namespace,
      labels,
      fields,
      selection: printer && !wantsWhole(query) ? printer.reads : true,
      offset: wholeNumber(query, "continue"),
      limit: limit || LARGEST_LIST,
    },
    signal,
  );
  if (next !== null && !limit) {
    const message = `There are more than ${formatCount(LARGEST_LIST)} ${type.plural}. Ask for them in pages, with limit or --chunk-size.`;
    throw new ApiError(413, "limit_exceeded", message);
  }
  const warnings = printer ? [] : partialWarnings(objects);
  if (objects.length === 0 && next === null && !query.get("continue")) {
    const narrowed = labels !== "" || fields.length > 0;
    const lack = await whyNotCollected(request);
    // `oc describe` of a node, a claim or a workload would fail with the list of its pods.
    if (lack && !(type.kind === "Pod" && narrowed)) throw notFound(lack);
    if (lack) warnings.push(lack);
    else if (namespace !== null && !narrowed && !isListedIn(type, namespace)) {
      warnings.push(`the archive does not show whether ${type.plural} were collected in namespace ${namespace}`);
    }
  }
  const metadata = { resourceVersion: "", continue: next?.toString() };
  const items = objects.map(({ body }) => body);
  const list = printer?.print(objects, wantsWhole(query)) ?? {
    kind: `${type.kind}List`,
    apiVersion: apiVersionOf(type),
    items,
  };
  return kubeJson({ ...list, metadata }, warnings);
}

export async function getObject(request: ResourceRequest, name: string): Promise<Response> {
  const object = await requireObject(request, name);
  const table = (await printerOf(request))?.print([object], wantsWhole(request.query));
  return kubeJson(table ?? object.body, partialWarnings([object]));
}

export async function requireObject(request: ResourceRequest, name: string): Promise<Bodied> {
  const { index, type, namespace } = request;
  const object = await findObject(index, type, namespace, name);
  if (object) return object;
  // After any object that is not found, clients ask for its namespace, and report that instead if it is not.
  const isNamespace = isProject(type) || (type.group === "" && type.kind === "Namespace");
  if (isNamespace && (await holdsNamespace(index, name))) return bareNamespace(type, name);
  if (isNamespace) throw notFound(`${type.plural} "${name}" not found: it was not collected, or did not exist`);
  throw notFound((await whyNotCollected(request)) ?? `${resourceName(type)} "${name}" not found`);
}

async function whyNotCollected({ index, type, namespace }: ResourceRequest): Promise<string | null> {
  if (!wasCollected(type)) {
    return `${resourceName(type)} were not collected: the archive does not show whether the cluster had any`;
  }
  if (namespace === null || type.listedIn.has(namespace) || (await holdsNamespace(index, namespace))) return null;
  return `namespace "${namespace}" was not collected, or did not exist`;
}

function bareNamespace(type: KubeType, name: string): Bodied {
  const body: JsonObject = { apiVersion: apiVersionOf(type), kind: type.kind, metadata: { name } };
  const absent = { namespace: null, uid: null, created: null, node: null, labels: null, owners: null, columns: null };
  return { body, partial: false, row: { ...type, ...absent, name, path: "", segment: 0, line: 0 } };
}

async function printerOf({ index, type, asTable }: ResourceRequest): Promise<TablePrinter | null> {
  return asTable
    ? new TablePrinter(type, await definitionOf(index, type), parseTime(index.manifest.collectedAt))
    : null;
}

/** `--sort-by` reads the objects behind a table. */
function wantsWhole(query: URLSearchParams): boolean {
  return query.get("includeObject") === "Object";
}

function partialWarnings(objects: readonly Bodied[]): string[] {
  const partial = objects.filter((object) => object.partial);
  const names = partial.slice(0, 3).map(({ row }) => row.name);
  const more = partial.length > names.length ? ` and ${partial.length - names.length} more` : "";
  return names.length > 0 ? [`the archive holds only some fields of ${names.join(", ")}${more}`] : [];
}
