import { child, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields } from "../draft";
import { commaList, integer, labelMap, labelSelector, numberOrText, reference, timestamp, truth } from "../values";
import { conditionsOf, counts, type Describer, listOf, read } from "./entries";
import { podTemplate } from "./pods";
import { claimSpec } from "./volumes";

function selected(workload: Entry, templateSpec?: Fields): Fields {
  return {
    selector: read(workload, "Selector", labelSelector),
    template: podTemplate(child(workload, "Pod Template"), templateSpec),
  };
}

/** The client counts these itself, by phase: a pod that runs need not be ready. */
function podPhases(workload: Entry): Fields {
  const phases = { Running: "running", Waiting: "waiting", Succeeded: "succeeded", Failed: "failed" };
  return { pods: counts(child(workload, "Pods Status"), phases) };
}

const replicaSetNames = (text: string): string[] => commaList(text).map((item) => item.split(" ")[0] ?? "");

const describeDeployment: Describer = (deployment) => {
  const replicas = child(deployment, "Replicas");
  return {
    spec: {
      ...counts(replicas, { desired: "replicas" }),
      ...selected(deployment),
      minReadySeconds: read(deployment, "MinReadySeconds", (text) => integer(text) || undefined),
      strategy: {
        type: read(deployment, "StrategyType"),
        rollingUpdate: read(deployment, "RollingUpdateStrategy", (text) => {
          const [, unavailable, surge] = /^(\S+) max unavailable, (\S+) max surge/.exec(text) ?? [];
          return { maxUnavailable: numberOrText(unavailable), maxSurge: numberOrText(surge) };
        }),
      },
    },
    status: {
      ...counts(replicas, {
        total: "replicas",
        updated: "updatedReplicas",
        available: "availableReplicas",
        unavailable: "unavailableReplicas",
      }),
      conditions: conditionsOf(deployment),
    },
    printed: {
      newReplicaSet: read(deployment, "NewReplicaSet", (text) => replicaSetNames(text)[0]),
      oldReplicaSets: read(deployment, "OldReplicaSets", replicaSetNames),
    },
  };
};

const describeReplicaSet: Describer = (set) => ({
  spec: { ...counts(child(set, "Replicas"), { desired: "replicas" }), ...selected(set) },
  status: { ...counts(child(set, "Replicas"), { current: "replicas" }), conditions: conditionsOf(set) },
  printed: podPhases(set),
});

const describeReplicationController: Describer = (controller) => {
  const fields = describeReplicaSet(controller);
  return { ...fields, spec: { ...(fields.spec as Fields), selector: read(controller, "Selector", labelMap) } };
};

/** Each starts at its name. */
function claimTemplates(list: Entry | undefined): Draft {
  const claims: Entry[] = [];
  for (const entry of list?.children ?? []) {
    if (entry.key === "Name") claims.push({ ...entry, children: [] });
    claims.at(-1)?.children.push(entry);
  }
  return claims.map((claim) => ({
    metadata: { name: read(claim, "Name") },
    spec: { ...claimSpec(claim), resources: { requests: { storage: read(claim, "Capacity") } } },
  }));
}

const describeStatefulSet: Describer = (set) => ({
  spec: {
    ...counts(child(set, "Replicas"), { desired: "replicas" }),
    ...selected(set),
    serviceName: read(set, "Service Name"),
    podManagementPolicy: read(set, "Pod Management Policy"),
    updateStrategy: {
      type: read(set, "Update Strategy"),
      rollingUpdate: { partition: read(child(set, "Update Strategy"), "Partition", integer) },
    },
    volumeClaimTemplates: claimTemplates(child(set, "Volume Claims")),
  },
  status: counts(child(set, "Replicas"), { total: "replicas" }),
  printed: podPhases(set),
});

const describeDaemonSet: Describer = (set) => ({
  spec: selected(set, { nodeSelector: read(set, "Node-Selector", labelMap) }),
  status: {
    desiredNumberScheduled: read(set, "Desired Number of Nodes Scheduled", integer),
    currentNumberScheduled: read(set, "Current Number of Nodes Scheduled", integer),
    updatedNumberScheduled: read(set, "Number of Nodes Scheduled with Up-to-date Pods", integer),
    numberAvailable: read(set, "Number of Nodes Scheduled with Available Pods", integer),
    numberMisscheduled: read(set, "Number of Nodes Misscheduled", integer),
  },
  printed: podPhases(set),
});

function jobSpec(job: Entry): Fields {
  return {
    ...selected(job),
    parallelism: read(job, "Parallelism", integer),
    completions: read(job, "Completions", integer),
    activeDeadlineSeconds: read(job, "Active Deadline Seconds", integer),
  };
}

const describeJob: Describer = (job) => ({
  spec: {
    ...jobSpec(job),
    completionMode: read(job, "Completion Mode"),
    suspend: read(job, "Suspend", truth),
    backoffLimit: read(job, "Backoff Limit", integer),
  },
  status: {
    startTime: read(job, "Start Time", timestamp),
    completionTime: read(job, "Completed At", timestamp),
    conditions: read(job, "Completed At", (text) => [
      { type: "Complete", status: "True", lastTransitionTime: timestamp(text) },
    ]),
    ...counts(child(job, "Pods Statuses"), {
      Active: "active",
      Running: "active",
      Ready: "ready",
      Succeeded: "succeeded",
      Failed: "failed",
    }),
  },
});

const describeCronJob: Describer = (cronJob) => ({
  spec: {
    schedule: read(cronJob, "Schedule"),
    timeZone: read(cronJob, "Time Zone"),
    concurrencyPolicy: read(cronJob, "Concurrency Policy"),
    suspend: read(cronJob, "Suspend", truth),
    startingDeadlineSeconds: read(cronJob, "Starting Deadline Seconds", integer),
    jobTemplate: { spec: jobSpec(cronJob) },
  },
  status: {
    lastScheduleTime: read(cronJob, "Last Schedule Time", timestamp),
    active: read(cronJob, "Active Jobs", (text) => commaList(text).map((name) => ({ kind: "Job", name }))),
  },
});

const describeAutoscaler: Describer = (scaler) => {
  const pods = scaler.children.find(({ key }) => key.endsWith(" pods"));
  const metrics = child(scaler, "Metrics");
  return {
    spec: {
      scaleTargetRef: read(scaler, "Reference", reference),
      minReplicas: read(scaler, "Min replicas", integer),
      maxReplicas: read(scaler, "Max replicas", integer),
      metrics: metrics?.children.map((metric) => cite(metric, resourceMetric(metric))),
    },
    status: {
      ...counts(pods, { current: "currentReplicas", desired: "desiredReplicas" }),
      conditions: conditionsOf(scaler),
    },
    printed: { metrics: metrics && listOf({ ...metrics, value: "" }) },
  };
};

function resourceMetric({ key, value }: Entry): Draft {
  const name = /^resource (\S+) on pods/.exec(key)?.[1];
  const goal = value.split(" / ")[1] ?? "";
  const target = goal.endsWith("%")
    ? { type: "Utilization", averageUtilization: integer(goal) }
    : { type: "AverageValue", averageValue: goal };
  return name && { type: "Resource", resource: { name, target } };
}

const describeBudget: Describer = (budget) => {
  const status = child(budget, "Status");
  return {
    spec: {
      minAvailable: read(budget, "Min available", numberOrText),
      maxUnavailable: read(budget, "Max unavailable", numberOrText),
      selector: read(budget, "Selector", labelSelector),
    },
    status: {
      disruptionsAllowed: read(status, "Allowed disruptions", integer),
      currentHealthy: read(status, "Current", integer),
      desiredHealthy: read(status, "Desired", integer),
      expectedPods: read(status, "Total", integer),
    },
  };
};

/** `oc` prints the latest deployment's counts under its number. */
const describeDeploymentConfig: Describer = (config) => {
  const latest = config.children.find(({ key }) => /^Deployment #\d+ \(latest\)$/.test(key));
  return {
    spec: {
      replicas: read(config, "Replicas", integer),
      selector: read(config, "Selector", labelMap),
      template: podTemplate(child(config, "Pod Template") ?? child(child(config, "Template"), "Pod Template")),
    },
    status: {
      latestVersion: read(config, "Latest Version", integer),
      ...counts(child(latest, "Replicas"), { current: "replicas" }),
    },
  };
};

export const WORKLOAD_DESCRIBERS: Record<string, Describer> = {
  Deployment: describeDeployment,
  DeploymentConfig: describeDeploymentConfig,
  ReplicaSet: describeReplicaSet,
  ReplicationController: describeReplicationController,
  StatefulSet: describeStatefulSet,
  DaemonSet: describeDaemonSet,
  Job: describeJob,
  CronJob: describeCronJob,
  HorizontalPodAutoscaler: describeAutoscaler,
  PodDisruptionBudget: describeBudget,
};
