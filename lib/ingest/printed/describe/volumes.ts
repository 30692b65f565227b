import { child, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields, PRESENT } from "../draft";
import { accessModes, bracketList, claimRef, fieldName, integer, labelMap, stated, truth } from "../values";
import { conditionsOf, type Describer, itemsOf, labelsOf, listOf, read } from "./entries";

/** Where the API's name is not the printed one with a small first letter. */
const API_NAMES = new Map(
  Object.entries({
    AWSElasticBlockStore: "awsElasticBlockStore",
    CephFS: "cephfs",
    EphemeralVolume: "ephemeral",
    FSType: "fsType",
    GCEPersistentDisk: "gcePersistentDisk",
    HostPathType: "type",
    LocalVolume: "local",
    PDName: "pdName",
    vSphereVolume: "vsphereVolume",
    AzureDataDisk: "azureDisk",
  }),
);

const apiName = (label: string): string => API_NAMES.get(label) ?? fieldName(label);

/** The one field, such as `configMap`, that says what a volume is made of. */
export function volumeSource(volume: Entry | undefined): Fields {
  const type = /^\w+/.exec(child(volume, "Type")?.value ?? "")?.[0];
  if (!volume || !type) return {};
  const entries = volume.children.filter(({ key }) => key !== "Type" && key !== "");
  const source =
    type === "Projected"
      ? { sources: entries.map((entry, at) => cite(entry, projection(entry, entries[at + 1]))) }
      : type === "EphemeralVolume"
        ? { volumeClaimTemplate: { spec: claimSpec(volume) } }
        : Object.fromEntries(entries.map((entry) => [apiName(entry.key), setting(entry)]));
  return {
    [apiName(type)]: cite(volume, Object.values(source).some((value) => value !== undefined) ? source : PRESENT),
  };
}

function setting(entry: Entry): Draft {
  if (entry.key === "VolumeAttributes") return labelsOf(entry);
  if (entry.key === "Items") {
    return listOf(entry, (text) => ({ fieldRef: { fieldPath: text.split(" -> ")[0] }, path: text.split(" -> ")[1] }));
  }
  // The API leaves out what is false.
  return cite(entry, truth(entry.value) === false ? undefined : (truth(entry.value) ?? stated(entry.value)));
}

function projection({ key, value }: Entry, next: Entry | undefined): Draft {
  const optional = (next?.key.includes("Optional") && truth(next.value)) || undefined;
  if (key === "SecretName") return { secret: { name: value, optional } };
  if (key === "ConfigMapName") return { configMap: { name: value, optional } };
  if (key === "TokenExpirationSeconds") return { serviceAccountToken: { expirationSeconds: integer(value) } };
  return key === "DownwardAPI" ? { downwardAPI: PRESENT } : undefined;
}

export function claimSpec(claim: Entry): Fields {
  return {
    storageClassName: read(claim, "StorageClass"),
    volumeName: read(claim, "Volume"),
    accessModes: read(claim, "Access Modes", accessModes),
    volumeMode: read(claim, "VolumeMode"),
  };
}

/** What is being deleted prints that in place of its phase. */
const phase = (text: string): Draft => (text.startsWith("Terminating") ? undefined : stated(text));

export const describeClaim: Describer = (claim) => {
  const source = child(claim, "DataSource");
  return {
    spec: {
      ...claimSpec(claim),
      dataSource: { apiGroup: read(source, "APIGroup"), kind: read(source, "Kind"), name: read(source, "Name") },
    },
    status: {
      phase: read(claim, "Status", phase),
      capacity: { storage: read(claim, "Capacity") },
      accessModes: read(claim, "Access Modes", accessModes),
      conditions: conditionsOf(claim),
    },
    printed: { usedBy: listOf(child(claim, "Used By", "Mounted By")) },
  };
};

const OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];

function requirement(text: string): Fields {
  const [, key, word, values] = /^(\S+) (\w+)(?: (\[.*\]))?$/.exec(text) ?? [];
  return { key, operator: OPERATORS.find((operator) => operator.toLowerCase() === word), values: bracketList(values) };
}

export const describeVolume: Describer = (volume) => {
  const terms = child(child(volume, "Node Affinity"), "Required Terms")?.children ?? [];
  return {
    spec: {
      storageClassName: read(volume, "StorageClass"),
      claimRef: read(volume, "Claim", claimRef),
      persistentVolumeReclaimPolicy: read(volume, "Reclaim Policy"),
      accessModes: read(volume, "Access Modes", accessModes),
      volumeMode: read(volume, "VolumeMode"),
      capacity: { storage: read(volume, "Capacity") },
      nodeAffinity: {
        required: { nodeSelectorTerms: terms.map((term) => ({ matchExpressions: listOf(term, requirement) })) },
      },
      ...volumeSource(child(volume, "Source")),
    },
    status: { phase: read(volume, "Status", phase), message: read(volume, "Message") },
  };
};

export const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";

export const describeStorageClass: Describer = (storageClass) => ({
  metadata: {
    annotations: {
      [DEFAULT_CLASS]: read(storageClass, "IsDefaultClass", (text) => (text === "Yes" ? "true" : undefined)),
    },
  },
  provisioner: read(storageClass, "Provisioner"),
  parameters: read(storageClass, "Parameters", labelMap),
  allowVolumeExpansion: read(storageClass, "AllowVolumeExpansion", truth),
  mountOptions: listOf(child(storageClass, "MountOptions")),
  reclaimPolicy: read(storageClass, "ReclaimPolicy"),
  volumeBindingMode: read(storageClass, "VolumeBindingMode"),
  allowedTopologies: child(storageClass, "AllowedTopologies")?.children.map((term) => ({
    matchLabelExpressions: itemsOf(term).map((item) => cite(item, { ...requirement(item.text), operator: undefined })),
  })),
});
