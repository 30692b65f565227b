import type { ObjectRef } from "@/lib/model/contract";

const SHORT_KINDS = new Map([
  ["ClusterOperator", "Operator"],
  ["MachineConfigPool", "Pool"],
  ["PodNetworkConnectivityCheck", "Check"],
  ["PodDisruptionBudget", "PDB"],
  ["CertificateSigningRequest", "CSR"],
  ["ClusterServiceVersion", "CSV"],
  ["PersistentVolumeClaim", "PVC"],
  ["AnsibleTask", "Task"],
  ["SystemdUnit", "Unit"],
]);

/**
 * What to show beside each of these objects' names: its kind as people say it, or, where the name alone would be
 * mistaken for another's, its namespace. Every control plane component has an installer pod of the same name.
 */
export function kindLabels(objects: readonly (ObjectRef | null)[]): (object: ObjectRef) => string {
  const namespaces = new Map<string, string | null>();
  const shared = new Set<string>();
  for (const { kind, namespace, name } of objects.filter((object) => object !== null)) {
    const key = `${kind}/${name}`;
    if (!namespaces.has(key)) namespaces.set(key, namespace);
    else if (namespaces.get(key) !== namespace) shared.add(key);
  }
  return ({ kind, namespace, name }) =>
    namespace !== null && shared.has(`${kind}/${name}`)
      ? namespace.replace(/^openshift-/, "")
      : (SHORT_KINDS.get(kind) ?? kind);
}
