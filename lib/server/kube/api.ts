import type { ArchiveIndex } from "../../store/archive-index";
import { notFound } from "../api-error";
import { aggregatedDiscovery, apiGroup, groupList, resourceList, serverVersion } from "./discovery";
import { podLog } from "./pod-log";
import { getObject, listObjects, requireObject } from "./resources";
import { kubeJson, readOnly } from "./status";
import { apiVersionOf, type KubeType, kubeTypes, resourceName } from "./types";

/** Answers a GET as the cluster's API server would have when the archive was collected. */
export async function answerKube(
  index: ArchiveIndex,
  path: string,
  request: Request,
  signal: AbortSignal,
): Promise<Response> {
  const [root, ...rest] = path.split("/").filter(Boolean);
  const accept = request.headers.get("accept") ?? "";
  if (root === undefined) return kubeJson({ paths: ["/api", "/apis", "/version"] });
  if (root === "version") return kubeJson(await serverVersion(index));
  // With empty schemas `oc apply` gets as far as the refusal, and does not blame its validation.
  if (path === "openapi/v3") return kubeJson({ paths: {} });
  if (path === "openapi/v2") return accept.includes("protobuf") ? new Response(null) : kubeJson({});
  if (root !== "api" && root !== "apis") throw notFound(`An archive has no /${path}. It has /api, /apis and /version.`);

  const types = (await kubeTypes(index)).filter(({ group }) => (group === "") === (root === "api"));
  if (rest.length === 0) return rootDiscovery(types, root, accept);
  const [group = "", version, ...below] = root === "api" ? ["", ...rest] : rest;
  const members = types.filter((type) => type.group === group);
  if (members.length === 0) throw notFound(`nothing of the API group ${group} was collected`);
  if (version === undefined) return kubeJson(apiGroup(group, members));
  if (below.length === 0) {
    const served = members.filter((type) => type.version === version);
    if (served.length === 0) throw notFound(`nothing was collected as ${apiVersionOf({ group, version })}`);
    return kubeJson(resourceList(apiVersionOf({ group, version }), served));
  }

  const within = below[0] === "namespaces" && below.length > 2 && below[2] !== "status";
  const [plural = "", name, subresource] = within ? below.slice(2) : below;
  const type = servedType(members, plural, version);
  const namespace = within && type.namespaced ? (below[1] as string) : null;
  const query = new URL(request.url).searchParams;
  if (["true", "1"].includes(query.get("watch") ?? ""))
    throw readOnly("It never changes, so there is nothing to watch");
  const asked = { index, type, namespace, query, signal, asTable: accept.includes("as=Table") };
  if (name === undefined) return listObjects(asked);
  if (type.namespaced && namespace === null) throw notFound(`${resourceName(type)} are in namespaces: name one.`);
  if (subresource === undefined || subresource === "status") return getObject(asked, name);
  if (subresource !== "log" || type.kind !== "Pod" || namespace === null) throw readOnly(`It has no ${subresource}`);
  return podLog(index, { namespace, name, body: (await requireObject(asked, name)).body }, query);
}

function rootDiscovery(types: readonly KubeType[], root: "api" | "apis", accept: string): Response {
  const version = /v=(v2(?:beta1)?);as=APIGroupDiscoveryList/.exec(accept)?.[1];
  if (!version) return kubeJson(root === "api" ? { kind: "APIVersions", versions: ["v1"] } : groupList(types));
  const mediaType = `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`;
  return kubeJson(aggregatedDiscovery(types, version), [], mediaType);
}

function servedType(members: readonly KubeType[], plural: string, version: string): KubeType {
  const type = members.find((candidate) => candidate.plural === plural);
  if (!type) throw notFound(`${plural} were not collected: the archive knows no such kind`);
  if (type.count === 0 || type.version === version) return { ...type, version };
  throw notFound(
    `${resourceName(type)} were collected as ${apiVersionOf(type)}, and cannot be converted to ${version}`,
  );
}
