import type { SignalRule } from "../diagnosis/signals/signal";
import { FLAW_RULES } from "../diagnosis/trace/flaw";
import { aggregatedApiDown } from "./api/aggregated-api-down";
import { apiRefused } from "./api/api-refused";
import { apiShutdownMishandled } from "./api/api-shutdown-mishandled";
import { apiUnavailable } from "./api/api-unavailable";
import { etcdCorrupt } from "./api/etcd-corrupt";
import { etcdDiskSlow } from "./api/etcd-disk-slow";
import { etcdFull } from "./api/etcd-full";
import { etcdLeaderChurn } from "./api/etcd-leader-churn";
import { etcdMemberDown } from "./api/etcd-member-down";
import { etcdNearlyFull } from "./api/etcd-nearly-full";
import { etcdRequestsSlow } from "./api/etcd-requests-slow";
import { namespaceStuckTerminating } from "./api/namespace-stuck-terminating";
import { builtIn } from "./custom/built-in";
import { alertFiring } from "./general/alert-firing";
import { bootFailed } from "./general/boot-failed";
import { installFailed } from "./general/install-failed";
import { lastingError } from "./general/lasting-error";
import { lastingWarning } from "./general/lasting-warning";
import { objectUnwell } from "./general/object-unwell";
import { unitFailed } from "./general/unit-failed";
import { apiServiceUnreachable } from "./network/api-service-unreachable";
import { cniBinaryBroken } from "./network/cni-binary-broken";
import { multusApiUnreachable } from "./network/multus-api-unreachable";
import { nameLookupFailed } from "./network/name-lookup-failed";
import { networkPluginSlowStart } from "./network/network-plugin-slow-start";
import { networkRolloutHung } from "./network/network-rollout-hung";
import { noCniConfiguration } from "./network/no-cni-configuration";
import { ovnPodNotWired } from "./network/ovn-pod-not-wired";
import { ovsStall } from "./network/ovs-stall";
import { drainBlocked } from "./nodes/drain-blocked";
import { evictionRefused } from "./nodes/eviction-refused";
import { hostnameShared } from "./nodes/hostname-shared";
import { kubeletLostApi } from "./nodes/kubelet-lost-api";
import { machineConfigFailed } from "./nodes/machine-config-failed";
import { nodeCordoned } from "./nodes/node-cordoned";
import { nodeDown } from "./nodes/node-down";
import { nodePressure } from "./nodes/node-pressure";
import { nodeProbesFailing } from "./nodes/node-probes-failing";
import { nodeRebooted } from "./nodes/node-rebooted";
import { outOfMemory } from "./nodes/out-of-memory";
import { poolDegraded } from "./nodes/pool-degraded";
import { poolPaused } from "./nodes/pool-paused";
import { runtimeStuck } from "./nodes/runtime-stuck";
import { installerCannotStart } from "./static-pods/installer-cannot-start";
import { installerFailed } from "./static-pods/installer-failed";
import { staticPodCrashing } from "./static-pods/static-pod-crashing";
import { staticPodMissing } from "./static-pods/static-pod-missing";
import { certificateExpired } from "./trust/certificate-expired";
import { certificateInvalid } from "./trust/certificate-invalid";
import { certificateRequestsPending } from "./trust/certificate-requests-pending";
import { clockDrift } from "./trust/clock-drift";
import { ingressPathBroken } from "./trust/ingress-path-broken";
import { kubeletCertificateMissing } from "./trust/kubelet-certificate-missing";
import { bootstrapServiceFailed } from "./upgrade/bootstrap-service-failed";
import { bootstrapTimedOut } from "./upgrade/bootstrap-timed-out";
import { operatorDegraded } from "./upgrade/operator-degraded";
import { operatorStuck } from "./upgrade/operator-stuck";
import { playbookTaskFailed } from "./upgrade/playbook-task-failed";
import { podStatusNotSaved } from "./upgrade/pod-status-not-saved";
import { podStatusRejected } from "./upgrade/pod-status-rejected";
import { replicasMissing } from "./upgrade/replicas-missing";
import { upgradeBlocked } from "./upgrade/upgrade-blocked";
import { upgradeRefused } from "./upgrade/upgrade-refused";
import { upgradeWaiting } from "./upgrade/upgrade-waiting";
import { containerFailed } from "./workloads/container-failed";
import { crashLoop } from "./workloads/crash-loop";
import { eventStorm } from "./workloads/event-storm";
import { imagePullFailing } from "./workloads/image-pull-failing";
import { leaderElectionLost } from "./workloads/leader-election-lost";
import { leasesLostTogether } from "./workloads/leases-lost-together";
import { podNotStarting } from "./workloads/pod-not-starting";
import { podStuckTerminating } from "./workloads/pod-stuck-terminating";
import { podUnready } from "./workloads/pod-unready";
import { podUnschedulable } from "./workloads/pod-unschedulable";
import { probeFailing } from "./workloads/probe-failing";
import { volumeStuck } from "./workloads/volume-stuck";
import { webhookDown } from "./workloads/webhook-down";
import { workloadUnavailable } from "./workloads/workload-unavailable";

export const RULES: readonly SignalRule[] = [
  networkPluginSlowStart,
  apiServiceUnreachable,
  noCniConfiguration,
  builtIn("multus-waiting"),
  cniBinaryBroken,
  builtIn("cni-plugin-failed"),
  builtIn("cni-server-down"),
  networkRolloutHung,
  nameLookupFailed,
  ovnPodNotWired,
  ovsStall,
  multusApiUnreachable,
  apiRefused,
  apiUnavailable,
  etcdDiskSlow,
  etcdRequestsSlow,
  etcdLeaderChurn,
  etcdMemberDown,
  apiShutdownMishandled,
  aggregatedApiDown,
  namespaceStuckTerminating,
  etcdNearlyFull,
  etcdFull,
  etcdCorrupt,
  installerFailed,
  installerCannotStart,
  staticPodMissing,
  staticPodCrashing,
  nodeDown,
  kubeletLostApi,
  runtimeStuck,
  nodeRebooted,
  hostnameShared,
  builtIn("runtime-restarted"),
  nodeCordoned,
  outOfMemory,
  nodePressure,
  evictionRefused,
  drainBlocked,
  machineConfigFailed,
  poolDegraded,
  poolPaused,
  upgradeBlocked,
  upgradeWaiting,
  upgradeRefused,
  operatorDegraded,
  operatorStuck,
  replicasMissing,
  podStatusRejected,
  podStatusNotSaved,
  bootstrapTimedOut,
  bootstrapServiceFailed,
  playbookTaskFailed,
  crashLoop,
  containerFailed,
  builtIn("process-crashed"),
  leaderElectionLost,
  leasesLostTogether,
  probeFailing,
  nodeProbesFailing,
  imagePullFailing,
  podUnschedulable,
  podNotStarting,
  podUnready,
  podStuckTerminating,
  workloadUnavailable,
  webhookDown,
  volumeStuck,
  eventStorm,
  certificateExpired,
  certificateInvalid,
  kubeletCertificateMissing,
  certificateRequestsPending,
  ingressPathBroken,
  clockDrift,
  objectUnwell,
  lastingError,
  lastingWarning,
  unitFailed,
  alertFiring,
  installFailed,
  bootFailed,
  ...FLAW_RULES,
];
