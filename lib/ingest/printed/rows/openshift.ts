import type { Fields } from "../draft";
import { ago, integer, numberOrText, truth } from "../values";
import { type Cells, condition, type TableKind } from "./row";

/** The table shows one message: that of the gravest condition, unless it names its own. SINCE is the age of Available. */
function operator(cells: Cells): Fields {
  const message = cells.MESSAGE;
  const named = /^\w*(Available|Degraded|Progressing): /.exec(message ?? "")?.[1];
  const gravest = cells.AVAILABLE === "False" ? "Available" : cells.DEGRADED === "True" ? "Degraded" : "Progressing";
  const conditions = ["Available", "Progressing", "Degraded"].map((type) =>
    condition(type, cells[type.toUpperCase()], {
      message: type === (named ?? gravest) ? message : undefined,
      lastTransitionTime: type === "Available" ? ago(cells.SINCE) : undefined,
    }),
  );
  return { status: { versions: [cells.VERSION && { name: "operator", version: cells.VERSION }], conditions } };
}

/** SINCE and STATUS are Progressing's, and VERSION is the last one completed. */
function clusterVersion(cells: Cells): Fields {
  const message = cells.STATUS ?? "";
  const isFailing = /^(?:Unable to apply|Error while reconciling)/.test(message);
  const desired = /(?:towards|apply|reconciling|version is) (\d[\w.+-]*\w)/.exec(message)?.[1] ?? cells.VERSION;
  const isUnderWay = desired !== undefined && desired !== cells.VERSION;
  return {
    status: {
      desired: { version: desired },
      history: [
        isUnderWay ? { state: "Partial", version: desired, startedTime: ago(cells.SINCE) } : undefined,
        cells.VERSION && { state: "Completed", version: cells.VERSION },
      ],
      conditions: [
        condition("Available", cells.AVAILABLE),
        condition("Progressing", cells.PROGRESSING, { message: cells.STATUS, lastTransitionTime: ago(cells.SINCE) }),
        isFailing ? condition("Failing", "True", { message }) : undefined,
      ],
    },
  };
}

export const OPENSHIFT_TABLES: Record<string, TableKind> = {
  ClusterOperator: {
    telling: ["AVAILABLE", "PROGRESSING", "SINCE", "DEGRADED"],
    usual: "VERSION,AVAILABLE,PROGRESSING,DEGRADED,SINCE,MESSAGE",
    read: operator,
  },
  ClusterVersion: {
    telling: ["AVAILABLE", "PROGRESSING", "SINCE", "STATUS"],
    usual: "VERSION,AVAILABLE,PROGRESSING,SINCE,STATUS",
    read: clusterVersion,
  },
  MachineConfigPool: {
    telling: ["UPDATED", "UPDATING", "DEGRADED"],
    usual:
      "CONFIG,UPDATED,UPDATING,DEGRADED,MACHINECOUNT,READYMACHINECOUNT,UPDATEDMACHINECOUNT,DEGRADEDMACHINECOUNT,AGE",
    read: (cells) => ({
      status: {
        configuration: { name: cells.CONFIG },
        conditions: ["Updated", "Updating", "Degraded"].map((type) => condition(type, cells[type.toUpperCase()])),
        machineCount: integer(cells.MACHINECOUNT),
        readyMachineCount: integer(cells.READYMACHINECOUNT),
        updatedMachineCount: integer(cells.UPDATEDMACHINECOUNT),
        degradedMachineCount: integer(cells.DEGRADEDMACHINECOUNT),
      },
    }),
  },
  MachineConfig: { telling: ["GENERATEDBYCONTROLLER"], read: () => ({}) },
  Machine: {
    telling: ["PHASE", "REGION", "ZONE"],
    read: (cells) => ({
      metadata: {
        labels: {
          "machine.openshift.io/instance-type": cells.TYPE,
          "machine.openshift.io/region": cells.REGION,
          "machine.openshift.io/zone": cells.ZONE,
        },
      },
      spec: { providerID: cells.PROVIDERID },
      status: { phase: cells.PHASE, nodeRef: cells.NODE && { kind: "Node", name: cells.NODE } },
    }),
  },
  MachineSet: {
    telling: ["DESIRED", "CURRENT", "READY", "AVAILABLE"],
    read: (cells) => ({
      spec: { replicas: integer(cells.DESIRED) },
      status: {
        replicas: integer(cells.CURRENT),
        readyReplicas: integer(cells.READY),
        availableReplicas: integer(cells.AVAILABLE),
      },
    }),
  },
  BareMetalHost: {
    telling: ["CONSUMER", "ONLINE"],
    read: (cells) => ({
      spec: { online: truth(cells.ONLINE), bmc: { address: cells.BMC }, consumerRef: { name: cells.CONSUMER } },
      status: {
        provisioning: { state: cells.STATE ?? cells["PROVISIONING STATUS"] },
        operationalStatus: cells.STATUS ?? (cells.ERROR && "error"),
        errorType: cells.ERROR,
      },
    }),
  },
  ClusterServiceVersion: {
    telling: ["DISPLAY", "REPLACES", "PHASE"],
    read: (cells) => ({
      spec: { displayName: cells.DISPLAY, version: cells.VERSION, replaces: cells.REPLACES },
      status: { phase: cells.PHASE },
    }),
  },
  Subscription: {
    telling: ["PACKAGE", "SOURCE", "CHANNEL"],
    read: (cells) => ({ spec: { name: cells.PACKAGE, source: cells.SOURCE, channel: cells.CHANNEL } }),
  },
  InstallPlan: {
    telling: ["CSV", "APPROVAL"],
    read: (cells) => ({
      spec: { clusterServiceVersionNames: [cells.CSV], approval: cells.APPROVAL, approved: truth(cells.APPROVED) },
    }),
  },
  Route: {
    telling: ["HOST/PORT", "SERVICES"],
    read: (cells) => ({
      spec: {
        host: cells["HOST/PORT"],
        path: cells.PATH,
        to: { kind: "Service", name: cells.SERVICES?.split(/[(,]/)[0] },
        port: { targetPort: cells.PORT === "<all>" ? undefined : numberOrText(cells.PORT) },
        tls: { termination: cells.TERMINATION?.split("/")[0] },
      },
      // A host name is in lower case. For a route that was rejected, the router's reason stands in its place.
      status: /^[A-Z]/.test(cells["HOST/PORT"] ?? "")
        ? { ingress: [{ conditions: [{ type: "Admitted", status: "False", reason: cells["HOST/PORT"] }] }] }
        : undefined,
    }),
  },
  DeploymentConfig: {
    telling: ["REVISION", "DESIRED", "CURRENT"],
    read: (cells) => ({
      spec: { replicas: integer(cells.DESIRED) },
      status: { latestVersion: integer(cells.REVISION), replicas: integer(cells.CURRENT) },
    }),
  },
};
