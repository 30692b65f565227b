import type { ObjectRef } from "../../../model/contract";
import { refKey } from "../../../model/resources";
import { type Cluster, nodeRef } from "../signals/cluster";
import type { RelationName, Signal } from "../signals/signal";
import { kindOf, nameOf } from "../signals/wording";

/** Two signals are related when they share a key, so finding the pairs is a join rather than a search. */
export interface Relation {
  causeKeys(signal: Signal, cluster: Cluster): Iterable<string>;
  effectKeys(signal: Signal, cluster: Cluster): Iterable<string>;
  describe(cause: Signal, effect: Signal, cluster: Cluster): string;
  /** The relation itself ties the two, so the link does not rest on their order in time. */
  stated: boolean;
}

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;

const own = ({ object }: Signal): string[] => (object ? [refKey(object)] : []);
const node = (signal: Signal): string[] => (signal.node ? [refKey(nodeRef(signal.node))] : []);
const named = ({ names }: Signal): string[] => names.map(refKey);
const shortHost = (host: string): string => (/^[\d.]+$/.test(host) ? host : (host.split(".")[0] as string));

/** Without its kind, which is only a guess for a pod that no object describes. */
const ownerKey = ({ namespace, name }: ObjectRef): string => `${namespace}/${name}`;

const workload = ({ object, node }: Signal, cluster: Cluster): string[] =>
  object ? [ownerKey(cluster.workload(object, node))] : [];
const namespace = ({ object }: Signal): string[] => (object?.namespace ? [object.namespace] : []);
const namedOperators = ({ names }: Signal): string[] =>
  names.filter(({ kind }) => kind === "ClusterOperator").map(({ name }) => name);

export const RELATIONS: Record<RelationName, Relation> = {
  "same-node": { causeKeys: node, effectKeys: node, describe: () => "same node", stated: false },
  "same-object": {
    causeKeys: own,
    effectKeys: own,
    describe: ({ object }) => `same ${kindOf(object)}`,
    stated: true,
  },
  quoted: {
    causeKeys: (signal) => signal.quotedBy,
    effectKeys: own,
    describe: (_, { object }) => `the ${kindOf(object)}'s own message reports the cause`,
    stated: true,
  },
  "effect-names-cause": {
    causeKeys: (signal, cluster) =>
      signal.object ? [...own(signal), refKey(cluster.workload(signal.object, signal.node))] : [],
    effectKeys: named,
    describe: ({ object, node }, effect, cluster) => {
      const direct = object === null || named(effect).includes(refKey(object));
      return `its message names ${nameOf(direct ? object : cluster.workload(object, node))}`;
    },
    stated: true,
  },
  "effect-names-node": {
    causeKeys: node,
    effectKeys: named,
    describe: (cause) => `its message names node ${cause.node}`,
    stated: true,
  },
  "cause-names-effect": {
    causeKeys: named,
    effectKeys: own,
    describe: (_, { object }) => `the error names this ${kindOf(object)}`,
    stated: true,
  },
  owner: {
    causeKeys: workload,
    effectKeys: ({ object }) => (object ? [ownerKey(object)] : []),
    describe: (cause, effect) => `${nameOf(cause.object)} belongs to ${nameOf(effect.object)}`,
    stated: true,
  },
  "same-workload": { causeKeys: workload, effectKeys: workload, describe: () => "same workload", stated: false },
  "named-operator-namespace": {
    causeKeys: namespace,
    effectKeys: (signal, cluster) => namedOperators(signal).flatMap((name) => cluster.namespacesOf(name)),
    describe: ({ object }, effect, cluster) => {
      const operator = namedOperators(effect).find((name) =>
        cluster.namespacesOf(name).includes(object?.namespace ?? ""),
      );
      return `its message names operator ${operator}, which manages namespace ${object?.namespace}`;
    },
    stated: true,
  },
  "operator-namespace": {
    causeKeys: namespace,
    effectKeys: ({ object }, cluster) => (object?.kind === "ClusterOperator" ? cluster.namespacesOf(object.name) : []),
    describe: ({ object }) => `the operator manages namespace ${object?.namespace}`,
    stated: false,
  },
  "dialled-host": {
    causeKeys: (signal) => (signal.node ? [shortHost(signal.node)] : []),
    effectKeys: (signal, cluster) => {
      const { host } = signal.details;
      const target = host && LOOPBACK.test(host) ? signal.node : cluster.nodeName(host);
      return target ? [shortHost(target)] : [];
    },
    describe: (_, { details }) => `same host and port (${details.host}:${details.port})`,
    stated: false,
  },
  cluster: { causeKeys: () => [""], effectKeys: () => [""], describe: () => "", stated: false },
};
