import type { Resource } from "../../model/resources";
import { nodeRef } from "../../model/resources";

export { nodeRef };

/** True too for a node whose roles are unknown: archives without them rarely mention any but masters. */
export function mayBeControlPlane(node: Resource | null): boolean {
  const roles = Object.keys(node?.labels ?? {}).filter((label) => label.startsWith("node-role.kubernetes.io/"));
  return roles.length === 0 || roles.some((role) => /\/(master|control-plane)$/.test(role));
}
