// Refusals by the API server, the kubelet and the runtime. Wordings are those of kubernetes/kubernetes
// (apiserver/pkg/admission, pkg/kubelet), pod-security-admission and openshift/apiserver-library-go.
import { type ErrorClass, given, peer } from "./error-class";

const KINDS: Record<string, string> = {
  secret: "Secret",
  configmap: "ConfigMap",
  serviceaccount: "ServiceAccount",
  persistentvolumeclaim: "PersistentVolumeClaim",
  persistentvolume: "PersistentVolume",
  storageclass: "StorageClass",
  priorityclass: "PriorityClass",
  runtimeclass: "RuntimeClass",
  service: "Service",
  machineconfig: "MachineConfig",
  namespace: "Namespace",
  networkattachmentdefinition: "NetworkAttachmentDefinition",
};

/** The kind for any spelling of it that errors use: "secrets", "storageclass.storage.k8s.io". */
export function kindNamed(word: string): string {
  const bare = word.toLowerCase().replace(/\..*|-/g, "");
  return KINDS[bare] ?? KINDS[bare.replace(/s$/, "")] ?? KINDS[bare.replace(/es$/, "")] ?? word;
}

export const ADMISSION_ERRORS: readonly ErrorClass[] = [
  {
    id: "quota-needs-values",
    complete: true,
    patterns: [/failed quota: (?<quota>[\w.-]{1,253}): must specify (?<values>[\w.,/ :;-]{1,200})/],
    says: ({ quota, values }) => `the quota ${quota} admits only pods that set ${values?.trim()}`,
    advice: "Set those requests and limits on every container, or add a LimitRange that gives them defaults.",
    nature: "answer",
  },
  {
    id: "quota-exceeded",
    complete: true,
    patterns: [
      /exceeded quota: (?<quota>[\w.-]{1,253})(?:, requested: \S{1,200} used: \S{1,200} limited: (?<limit>[\w.,=/-]{1,200}))?/,
    ],
    says: ({ quota, limit }) => `the quota ${quota} is used up${given(limit, (it) => ` (${it})`)}`,
    advice: "Raise the quota, or free some of it by removing or shrinking other objects in the namespace.",
    nature: "answer",
  },
  {
    id: "limit-range",
    patterns: [
      /(?:maximum|minimum) [\w-]{1,40} usage per (?:Container|Pod|PersistentVolumeClaim) is|max limit to request ratio per/,
    ],
    says: () => "the namespace's LimitRange does not allow its requests or limits",
    advice: "Bring the requests and limits within the LimitRange, or widen it.",
    nature: "answer",
  },
  {
    id: "scc",
    patterns: [/unable to validate against any security context constraint/],
    says: () => "no security context constraint (SCC) that its service account may use allows the pod",
    advice:
      "Drop what the message lists from the pod's security context, or grant its service account an SCC that allows it.",
    nature: "answer",
  },
  {
    id: "pod-security",
    complete: true,
    patterns: [/(?<!would )violates PodSecurity "(?<level>[\w:.-]{1,40})"/],
    says: ({ level }) => `the namespace enforces the PodSecurity level ${level}, which the pod violates`,
    advice:
      "Give the pod the security context that the message asks for, or lower the namespace's pod-security.kubernetes.io/enforce label.",
    nature: "answer",
  },
  {
    id: "admission-denied",
    patterns: [
      /admission (?<by>webhook) "(?<policy>[\w.-]{1,253})" denied the request/,
      /ValidatingAdmission(?<by>Policy) '(?<policy>[\w.-]{1,253})'.{0,300}? denied request/,
      /\b(?<by>policy) ['"](?<policy>[\w.-]{1,253})['"].{0,300}? denied request/,
    ],
    says: ({ by, policy }) => `the admission ${by?.toLowerCase()} ${policy} denies the request`,
    advice:
      "Meet the rule that the message states. If the rule is itself at fault, mend it, or exempt the namespace from it.",
    nature: "answer",
  },
  {
    id: "missing-key",
    complete: true,
    patterns: [
      /couldn't find key (?<key>\S{1,253}) in (?<kind>Secret|ConfigMap) (?<namespace>[\w-]{1,63})\/(?<name>[\w.-]{1,253})/,
      /references non-existent (?:config|secret) key: (?<key>[\w.-]{1,253})/,
    ],
    says: ({ kind, name, key }) =>
      `${name ? `${kind} ${name}` : "a ConfigMap or Secret that it mounts"} has no key ${key}`,
    advice: "Add the key, or make the pod ask for one that exists.",
    nature: "answer",
  },
  {
    id: "missing-object",
    complete: true,
    patterns: [
      /\b(?<kind>secrets?|configmaps?|serviceaccounts?|persistentvolume(?:claim)?s?|storageclass(?:es)?|runtimeclass(?:es)?|services?|namespaces?|machineconfigs?|network-?attachment-?definitions?)(?:\.[a-z0-9.]{1,60})? "(?:(?<namespace>[\w-]{1,63})\/)?(?<name>[\w.-]{1,253})" not found/i,
      /no (?<kind>PriorityClass) with name (?<name>[\w.-]{1,253}) was found/,
      /cannot find a (?<kind>network-attachment-definition) \((?<name>[\w.-]{1,253})\) in namespace/,
    ],
    says: ({ kind = "", name }) => `${kindNamed(kind)} ${name} does not exist`,
    advice: "Create it, or correct the name by which it is asked for.",
    nature: "answer",
  },
  {
    id: "missing-api",
    patterns: [/no matches for kind "(?<type>\w{1,80})"/],
    says: ({ type }) => `the cluster serves no API for the kind ${type} in the version that it asks for`,
    advice:
      "Install the operator or CustomResourceDefinition that provides the kind, or move the client to a version that is served.",
    nature: "lasting",
  },
  {
    id: "forbidden",
    complete: true,
    patterns: [/User "(?<user>[^"]{1,253})" cannot (?<verb>\w{1,20}) (?:resource|path) "(?<resource>[^"]{1,100})"/],
    says: ({ user, verb, resource }) => `no RBAC role allows ${user} to ${verb} ${resource}`,
    advice: "Bind a Role or ClusterRole with that permission to the account, or restore the binding that was removed.",
    nature: "answer",
  },
  {
    id: "runs-as-root",
    patterns: [/runAsNonRoot and image (?:will run as root|has non-numeric user)|runAsUser breaks non-root policy/],
    says: () => "its security context demands a user other than root (runAsNonRoot), and gives it none",
    advice:
      "Set runAsUser, or use an image with a numeric user. On OpenShift, see which SCC admitted the pod (its openshift.io/scc annotation): one that assigns no user id may have taken the place of the restricted one.",
    nature: "answer",
  },
  {
    id: "no-such-program",
    patterns: [
      /exec: "(?<program>[^"]{1,200})": (?:executable file not found|stat |permission denied)/,
      /executable file `?(?<program>[^` ]{1,200})`? not found/,
      /the path `(?<program>[^`]{1,200})` (?:exists but it is not executable|is not a regular file)/,
      /(?:^|\s)(?:ba)?sh: (?:(?:line )?\d+: )?(?:exec: )?(?:line \d+: )?(?<program>[\w./-]{1,200}): (?:command )?not found/,
    ],
    says: ({ program }) => `its image has no program ${program} that can be run`,
    advice: "Correct the command, or use the image that holds the program.",
    nature: "answer",
  },
  {
    id: "wrong-architecture",
    patterns: [
      /exec format error|no match for platform in manifest|no image found in (?:manifest list|image index) for architecture|CPU does not support x86-64-v\d/i,
    ],
    says: () => "the image was not built for this machine's processor architecture",
    advice: "Use an image for this architecture, or a machine (or virtual CPU model) that the image supports.",
    nature: "answer",
  },
  {
    id: "bad-image-name",
    patterns: [
      /invalid reference format|couldn't parse image (?:name|reference)|not present with pull policy of Never|short name mode is enforcing|did not resolve to an alias/,
    ],
    says: () => "the image reference cannot be used as it is written",
    advice: "Correct the image's name, or its pull policy.",
    nature: "answer",
  },
  {
    id: "image-policy",
    patterns: [/Source image rejected/],
    says: () => "the image policy rejects the image, for its registry or its signature",
    advice:
      "Allow the registry in image.config.openshift.io/cluster, or provide the signature that the policy asks for.",
    nature: "answer",
  },
  {
    id: "host-path",
    patterns: [/hostPath type check failed: (?<path>\S{1,300}) is not/, /path "(?<path>[^"]{1,300})" does not exist/],
    says: ({ path }) => `the node has no ${path} to mount`,
    advice: "Create the path on the node, or correct the volume.",
    nature: "answer",
  },
  {
    id: "no-driver",
    patterns: [
      /driver name (?<driver>[\w.-]{1,253}) not found in the list of registered CSI drivers/,
      /does not contain driver (?<driver>[\w.-]{1,253})/,
    ],
    says: ({ driver }) => `the storage driver ${driver} is not running on the node`,
    advice: "Bring up the driver's node pod there, or install the driver.",
    nature: "lasting",
  },
  {
    id: "runtime-down",
    patterns: [/container runtime is down|dial unix \S{0,100}(?:crio|containerd|docker)\S{0,20}\.sock/],
    says: () => "its container runtime is down",
    advice: "Read the journal of the node's runtime (crio or containerd), then start it again.",
    nature: "lasting",
  },
  {
    id: "no-pod-addresses",
    patterns: [
      /no IP addresses available in range|could not allocate IP in range|subnet address pool exhausted|failed to assign an IP address/i,
    ],
    says: () => "the network has no free address left",
    advice: "Release addresses that deleted pods still hold, or widen the range.",
    nature: "answer",
  },
  {
    id: "storage-limit",
    patterns: [
      /ephemeral local storage usage exceeds|exceeded its local ephemeral storage limit|Usage of EmptyDir volume "[^"]{1,100}" exceeds/,
    ],
    says: () => "it is evicted for writing more than its ephemeral storage limit",
    advice: "Raise the limit, or have it write to a volume.",
    nature: "answer",
  },
  {
    id: "no-endpoints",
    patterns: [/no endpoints available for service|no healthy upstream|no live upstreams|produced zero addresses/],
    says: (fields) => `nothing answers for ${peer(fields, "a service that it needs")}`,
    advice: "Bring back the pods behind that service.",
    nature: "passing",
    blames: "path",
  },
];
