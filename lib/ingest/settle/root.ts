import type { LayoutKind } from "../../model/upload";

/** A HostedCluster object of a management cluster. */
export interface HostedCluster {
  name: string;
  clusterId: string | null;
  controlPlaneNamespace: string;
  trouble: string | null;
}

/** One layout's folder in the upload; or one loose file, where a folder's files come from several clusters. */
export interface Root {
  root: string;
  layout: LayoutKind;
  files: number;
  bytes: number;
  objects: number;
  clusterId: string | null;
  /** The UIDs of objects that every cluster has under the same name and never replaces, by that name. */
  fixtures: Map<string, string>;
  /** UIDs that show two roots to be of one cluster. */
  marks: Set<string>;
  nodes: Set<string>;
  /** An installer bundle's control plane folders. */
  hosts: Set<string>;
  /** The clusters whose control planes it runs. */
  hosted: HostedCluster[];
  hasOperators: boolean;
  hasTimestamp: boolean;
  /** The newest time that its objects and events hold. */
  newest: number;
}
