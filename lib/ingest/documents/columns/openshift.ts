import { type JsonObject, listAt, objectAt, textAt } from "../../../model/json";
import { type Cells, condition, conditionStatus, count, type Printers, text } from "./cells";
import { replicaCells } from "./kubernetes";

// SINCE is a time here, where `oc` prints an age: an archive has no "now".

function firstLine(message: string): string {
  return message.split("\n", 1)[0] ?? "";
}

function operatorCells(operator: JsonObject): Cells {
  const version = listAt(operator, "status", "versions").find((entry) => textAt(entry, "name") === "operator");
  const unusual = Object.entries({ Available: "False", Degraded: "True", Progressing: "True" }).find(
    ([type, status]) => conditionStatus(operator, type) === status,
  );
  return {
    VERSION: text(version, "version"),
    AVAILABLE: conditionStatus(operator, "Available"),
    PROGRESSING: conditionStatus(operator, "Progressing"),
    DEGRADED: conditionStatus(operator, "Degraded"),
    SINCE: text(condition(operator, "Available"), "lastTransitionTime"),
    MESSAGE: unusual ? firstLine(text(condition(operator, unusual[0]), "message")) : "",
  };
}

function versionCells(version: JsonObject): Cells {
  const completed = listAt(version, "status", "history").find((entry) => textAt(entry, "state") === "Completed");
  return {
    VERSION: text(completed, "version"),
    AVAILABLE: conditionStatus(version, "Available"),
    PROGRESSING: conditionStatus(version, "Progressing"),
    SINCE: text(condition(version, "Progressing"), "lastTransitionTime"),
    STATUS: firstLine(text(condition(version, "Progressing"), "message")),
  };
}

function routeCells(route: JsonObject): Cells {
  const spec = objectAt(route, "spec");
  return {
    "HOST/PORT": text(spec, "host"),
    PATH: text(spec, "path"),
    SERVICES: [spec.to, ...listAt(spec, "alternateBackends")].map((backend) => text(backend, "name")).join(","),
    PORT: textAt(spec, "port", "targetPort") ?? "<all>",
    TERMINATION: ["termination", "insecureEdgeTerminationPolicy"]
      .flatMap((field) => textAt(spec, "tls", field) ?? [])
      .join("/"),
    WILDCARD: textAt(spec, "wildcardPolicy") ?? "None",
  };
}

export const OPENSHIFT_PRINTERS: Printers = {
  "config.openshift.io/ClusterOperator": operatorCells,
  "config.openshift.io/ClusterVersion": versionCells,
  "route.openshift.io/Route": routeCells,
  "machineconfiguration.openshift.io/MachineConfigPool": (pool) => ({
    CONFIG: text(pool, "status", "configuration", "name"),
    UPDATED: conditionStatus(pool, "Updated"),
    UPDATING: conditionStatus(pool, "Updating"),
    DEGRADED: conditionStatus(pool, "Degraded"),
    MACHINECOUNT: count(pool, "status", "machineCount"),
    READYMACHINECOUNT: count(pool, "status", "readyMachineCount"),
    UPDATEDMACHINECOUNT: count(pool, "status", "updatedMachineCount"),
    DEGRADEDMACHINECOUNT: count(pool, "status", "degradedMachineCount"),
  }),
  "machineconfiguration.openshift.io/MachineConfig": (config) => ({
    GENERATEDBYCONTROLLER: text(
      config,
      "metadata",
      "annotations",
      "machineconfiguration.openshift.io/generated-by-controller-version",
    ),
    IGNITIONVERSION: text(config, "spec", "config", "ignition", "version"),
  }),
  "machine.openshift.io/Machine": (machine) => ({
    PHASE: text(machine, "status", "phase"),
    TYPE: text(machine, "metadata", "labels", "machine.openshift.io/instance-type"),
    REGION: text(machine, "metadata", "labels", "machine.openshift.io/region"),
    ZONE: text(machine, "metadata", "labels", "machine.openshift.io/zone"),
    NODE: text(machine, "status", "nodeRef", "name"),
  }),
  "machine.openshift.io/MachineSet": (set) => ({
    ...replicaCells(set),
    AVAILABLE: count(set, "status", "availableReplicas"),
  }),
  "apps.openshift.io/DeploymentConfig": (config) => ({
    REVISION: count(config, "status", "latestVersion"),
    ...replicaCells(config),
  }),
  "operators.coreos.com/ClusterServiceVersion": (version) => ({
    DISPLAY: text(version, "spec", "displayName"),
    VERSION: text(version, "spec", "version"),
    REPLACES: text(version, "spec", "replaces"),
    PHASE: text(version, "status", "phase"),
  }),
  "operators.coreos.com/Subscription": (subscription) => ({
    PACKAGE: text(subscription, "spec", "name"),
    SOURCE: text(subscription, "spec", "source"),
    CHANNEL: text(subscription, "spec", "channel"),
  }),
};
