import type { ClusterIdentity } from "../../model/contract";
import { listAt, textAt } from "../../model/json";
import type { DataFile, Resource } from "../../model/resources";

export function identifyCluster(
  resources: readonly Resource[],
  dataFiles: readonly DataFile[],
  id: string | null,
): ClusterIdentity {
  const body = (kind: string, group = "config.openshift.io"): unknown =>
    resources.find((resource) => resource.kind === kind && resource.group === group)?.body;
  const version = body("ClusterVersion");
  const history = listAt(version, "status", "history");
  const infrastructure = body("Infrastructure");
  const network = body("Network");
  const stated = dataFiles.find((data) => data.kind === "cluster-version");
  const kubernetes = stated?.value;
  return {
    id,
    version:
      textAt(
        history.find((entry) => textAt(entry, "state") === "Completed"),
        "version",
      ) ??
      textAt(version, "status", "desired", "version") ??
      textAt(history, 0, "version") ??
      textAt(kubernetes, "string") ??
      textAt(kubernetes, "info", "gitVersion") ??
      /^MicroShift Version: (\S{1,100})/m.exec(stated?.origin.text ?? "")?.[1] ??
      null,
    platform:
      textAt(infrastructure, "status", "platformStatus", "type") ?? textAt(infrastructure, "status", "platform"),
    networkType:
      textAt(network, "status", "networkType") ??
      textAt(network, "spec", "networkType") ??
      textAt(body("Network", "operator.openshift.io"), "spec", "defaultNetwork", "type"),
  };
}
