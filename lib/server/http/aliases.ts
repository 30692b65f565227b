import { API_ROOT } from "../../model/api";

const KUBE_ALIAS = /^\/k8s\/([^/]+)(.*?)\/*$/;
const KUBE_ROUTE = new RegExp(`^${API_ROOT}/archives/[^/]+/k8s(?:/|$)`);

/** Addresses at the root that other programs are given, as the routes that they stand for. Any other path as it is. */
export function routedPath(path: string): string {
  return /^\/mcp\/?$/.test(path) ? `${API_ROOT}/mcp` : path.replace(KUBE_ALIAS, `${API_ROOT}/archives/$1/k8s$2`);
}

export function isKubePath(path: string): boolean {
  return KUBE_ROUTE.test(routedPath(path));
}
