const SHORT_NAMES = new Map(
  Object.entries({
    bmh: "BareMetalHost",
    cj: "CronJob",
    cm: "ConfigMap",
    co: "ClusterOperator",
    crd: "CustomResourceDefinition",
    csr: "CertificateSigningRequest",
    csv: "ClusterServiceVersion",
    dc: "DeploymentConfig",
    deploy: "Deployment",
    ds: "DaemonSet",
    ep: "Endpoints",
    ev: "Event",
    hpa: "HorizontalPodAutoscaler",
    ing: "Ingress",
    ip: "InstallPlan",
    limits: "LimitRange",
    mc: "MachineConfig",
    mcp: "MachineConfigPool",
    netpol: "NetworkPolicy",
    no: "Node",
    ns: "Namespace",
    pdb: "PodDisruptionBudget",
    po: "Pod",
    pv: "PersistentVolume",
    pvc: "PersistentVolumeClaim",
    quota: "ResourceQuota",
    rc: "ReplicationController",
    rs: "ReplicaSet",
    sa: "ServiceAccount",
    sc: "StorageClass",
    scc: "SecurityContextConstraints",
    sts: "StatefulSet",
    sub: "Subscription",
    svc: "Service",
  }),
);

/** The kind that `oc` knows by this short name. */
export function kindOfShortName(word: string): string | undefined {
  return SHORT_NAMES.get(word.toLowerCase());
}

/** How a kind may be written in a command or an API path, in lower case. */
export function spellingsOf(kind: string): string[] {
  const lower = kind.toLowerCase();
  return [lower, `${lower}s`, `${lower}es`, `${lower.slice(0, -1)}ies`];
}

/** Whether `oc get <word>` would list this kind. */
export function namesKind(word: string, kind: string): boolean {
  return kindOfShortName(word) === kind || spellingsOf(kind).includes(word.toLowerCase());
}
