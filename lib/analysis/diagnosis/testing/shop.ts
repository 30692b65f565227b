import { Scenario } from "../../../scenario";

export const NOW = 7200;
export const ONSET = 6000;

/** A healthy application: gateway calls orders, which calls the store. Each has a Deployment, a pod and a Service. */
export function shop({ storeScheduled = true, storeRuns = true } = {}) {
  const cluster = new Scenario();
  const allocatable = { cpu: "4", memory: "16Gi" };
  for (const name of ["worker-0", "worker-1"]) cluster.node(name).set({ status: { allocatable } });
  const workload = (name: string, port: number, address: number) => {
    const labels = { app: name };
    const owner = cluster.deployment("shop", name).set({ spec: { template: { metadata: { labels } } } });
    const spec = { clusterIP: `172.30.0.${address}`, selector: labels, ports: [{ port, targetPort: port }] };
    return { owner, service: cluster.object("v1", "Service", "shop", name).set({ spec }) };
  };
  const tier = (name: string, port: number, address: number, node: string | undefined) => {
    const { owner, service } = workload(name, port, address);
    const pod = cluster.pod("shop", `${name}-6c9d7b5f4-x2k4q`, { node, owner }).labels({ app: name });
    return { owner, service, pod, app: pod.container("app").with({ ports: [{ containerPort: port }] }) };
  };
  const gateway = tier("gateway", 8080, 10, "worker-0");
  const orders = tier("orders", 9000, 11, "worker-0");
  const store = storeRuns
    ? tier("store", 5432, 12, storeScheduled ? "worker-1" : undefined)
    : (workload("store", 5432, 12) as typeof orders);
  const tellOrders = (host: string, port: string) =>
    orders.app.with({
      env: [
        { name: "DB_HOST", value: host },
        { name: "DB_PORT", value: port },
      ],
    });
  tellOrders("store", "5432");

  /** orders dies with this, and the gateway gets no answer from it. */
  const ordersDie = (error = "Error: connect ECONNREFUSED 172.30.0.12:5432") => {
    orders.owner.unavailable(ONSET);
    orders.app.crashLooping(ONSET, { from: NOW - 60, to: NOW - 58 }).previousLog.raw(NOW - 58, error);
    gateway.app.log.repeat(
      ONSET,
      NOW,
      15,
      'Get "http://orders:9000/cart": dial tcp 172.30.0.11:9000: connect: connection refused',
    );
  };
  return { cluster, gateway, orders, store, tellOrders, ordersDie };
}
