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

/** A kind as people say it, which leaves more room for the name beside it. */
export function shortKind(kind: string): string {
  return SHORT_KINDS.get(kind) ?? kind;
}
