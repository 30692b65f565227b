export function pod(name: string, status: object = {}) {
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name,
      namespace: "shop",
      uid: `uid-${name}`,
      resourceVersion: "41",
      creationTimestamp: "2024-03-01T10:00:00Z",
      labels: { app: "till" },
      ownerReferences: [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "till-5d9", uid: "uid-set" }],
      managedFields: [
        {
          manager: "kubelet",
          fieldsV1: { "f:status": { [`f:${"long".repeat(20)}`]: {}, [`f:${"wide".repeat(25)}`]: {} } },
        },
      ],
    },
    spec: {
      nodeName: "worker-0",
      containers: [{ name: "till", image: "example.com/till:1", args: ["-c", 'echo "é {[" \\\n- kind: Node\n'] }],
    },
    status: {
      phase: "Running",
      containerStatuses: [
        { name: "till", ready: true, restartCount: 2, state: { running: { startedAt: "2024-03-01T10:00:05Z" } } },
      ],
      startTime: "2024-03-01T10:00:01Z",
      ...status,
    },
  };
}

export function event(name: string, fields: object = {}) {
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: { name, namespace: "shop", uid: `uid-${name}`, creationTimestamp: "2024-03-01T10:00:02Z" },
    involvedObject: { kind: "Pod", namespace: "shop", name: "a", fieldPath: "spec.containers{till}" },
    source: { component: "kubelet", host: "worker-0" },
    type: "Warning",
    reason: "BackOff",
    message: "Back-off restarting failed container",
    firstTimestamp: "2024-03-01T10:00:00Z",
    lastTimestamp: "2024-03-01T10:05:00Z",
    count: 7,
    ...fields,
  };
}

/** With its keys in the order in which `oc` writes them. */
export function list(items: object[] | null, kind = "List") {
  return { apiVersion: "v1", items, kind, metadata: { resourceVersion: "" } };
}

export function kindless<T extends object>(object: T) {
  return { ...object, apiVersion: undefined, kind: undefined };
}
