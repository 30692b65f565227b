/** A kubeconfig for one archive's Kubernetes API. JSON strings are valid YAML, whatever they hold. */
export function kubeconfig({ name, server, token }: { name: string; server: string; token: string | null }): string {
  const quoted = JSON.stringify(name);
  return `apiVersion: v1
kind: Config
current-context: ${quoted}
contexts:
- name: ${quoted}
  context: {cluster: ${quoted}, user: gatherline}
clusters:
- name: ${quoted}
  cluster: {server: ${JSON.stringify(server)}}
users:
- name: gatherline
  user: {token: ${JSON.stringify(token ?? "none")}}
`;
}
