import { describe, expect, test } from "vitest";
import { faultsOf } from "../testing";
import { NOW, ONSET, shop } from "../testing/shop";

test("a healthy application has no finding, whatever optional service it is told of", async () => {
  const { cluster, gateway } = shop();
  gateway.app.with({ env: [{ name: "ASSISTANT_ADDR", value: "assistant:80" }] });
  expect((await faultsOf(cluster)).findings).toEqual([]);
});

describe("a failed call leads to what should have answered it", () => {
  test("through three tiers, as one finding with its graph", async () => {
    const { cluster, store, ordersDie } = shop();
    ordersDie();
    store.app.waiting("CreateContainerConfigError", `couldn't find key dsn in Secret shop/store-login`);
    store.app.with({ env: [{ name: "DSN", valueFrom: { secretKeyRef: { name: "store-login", key: "dsn" } } }] });
    cluster.object("v1", "Secret", "shop", "store-login").set({ data: { DSN: "eA==" } });
    const { faults, top } = await faultsOf(cluster);
    expect(faults).toHaveLength(1);
    expect(top).toMatchObject({
      title: "store, orders and gateway are failing because Secret store-login has no key dsn (it has DSN)",
      confidence: "high",
      evidenceEnds: null,
    });
    expect(top.nextSteps[0]).toContain("Add the key dsn");
    const { objects, needs } = top.dependencies;
    const told = needs.map(
      ({ from, to, role }) =>
        `${objects[from].object.kind} ${role} ${objects[to].object.kind} ${objects[to].object.name}`,
    );
    expect(told).toEqual(
      expect.arrayContaining([
        "Pod reads Secret store-login",
        "Pod calls Service store",
        "Service selects Pod store-6c9d7b5f4-x2k4q",
      ]),
    );
    expect(objects.filter(({ object }) => object.kind === "Service").map(({ state }) => state)).toEqual([
      "well",
      "well",
    ]);
  });

  test.each<[string, (app: ReturnType<typeof shop>) => unknown, string, RegExp]>([
    [
      "a selector",
      ({ store }) => store.service.set({ spec: { selector: { app: "stor" } } }),
      "service-broken",
      /selector is app=stor, but the pods of store have app=store$/,
    ],
    [
      "a target port",
      ({ store }) => store.service.set({ spec: { ports: [{ port: 5432, targetPort: 5433 }] } }),
      "service-broken",
      /target port 5433, but its pods have only port 5432$/,
    ],
    [
      "a protocol",
      ({ store }) => store.service.set({ spec: { ports: [{ port: 5432, protocol: "UDP" }] } }),
      "service-broken",
      /protocol UDP, but its pods listen on TCP$/,
    ],
    [
      "a Service's port",
      ({ store }) => store.service.set({ spec: { ports: [{ port: 80, targetPort: 5432 }] } }),
      "address-wrong",
      /port 5432 \(variable DB_PORT\), but Service store has only port 80$/,
    ],
  ])("to %s that is wrong", async (_, breaks, root, title) => {
    const app = shop();
    app.ordersDie();
    breaks(app);
    const { roots, top } = await faultsOf(app.cluster);
    expect(roots).toEqual([root]);
    expect(top.title).toMatch(title);
  });

  test("to a workload that is scaled to zero, by its settings where the error names no host", async () => {
    const { cluster, ordersDie } = shop({ storeRuns: false });
    ordersDie("ConnectionRefusedError: [Errno 111] Connection refused");
    const { top } = await faultsOf(cluster);
    expect(top).toMatchObject({
      title: expect.stringContaining("Deployment store is scaled to zero"),
      confidence: "medium",
    });
  });

  test("to a mistyped name, and the Service that was meant", async () => {
    const { cluster, ordersDie, tellOrders } = shop();
    tellOrders("stroe", "5432");
    ordersDie("Error: getaddrinfo ENOTFOUND stroe");
    const { top, roots } = await faultsOf(cluster);
    expect(roots).toEqual(["address-wrong"]);
    expect(top.nextSteps[0]).toBe("Correct variable DB_HOST: Service store is probably meant.");
  });

  test("to one missing Service, however each caller spells it", async () => {
    const { cluster, ordersDie, tellOrders, gateway } = shop();
    tellOrders("ledger", "5432");
    ordersDie("Error: getaddrinfo ENOTFOUND ledger");
    gateway.app.crashLooping(ONSET, {
      from: NOW - 9,
      to: NOW - 8,
      message: "dial tcp: lookup ledger.shop.svc on 172.30.0.10:53: no such host",
    });
    expect((await faultsOf(cluster)).roots).toEqual(["missing-object"]);
  });

  test.each([
    [{ externalName: "db.example.com" }, "ExternalName"],
    [{ internalTrafficPolicy: "Local" }, "has no pod on worker-0"],
    [{ internalTrafficPolicy: "Cluster" }, "crash-looping"],
  ])("to a Service with %j", async (spec, title) => {
    const { cluster, ordersDie, store } = shop();
    store.service.set({ spec });
    ordersDie();
    expect((await faultsOf(cluster)).top.title).toContain(title);
  });

  test("to a pod that does not ask the cluster's DNS", async () => {
    const { cluster, ordersDie, orders } = shop();
    orders.pod.set({ spec: { dnsPolicy: "Default" } });
    ordersDie("Error: getaddrinfo ENOTFOUND store");
    expect((await faultsOf(cluster)).top.title).toContain("dnsPolicy Default");
  });

  test.each([
    ["gateway", "traffic-blocked"],
    ["orders", "crash-loop"],
  ])("to a policy that admits only %s: %s", async (admitted, root) => {
    const { cluster, ordersDie } = shop();
    const ingress = [{ from: [{ podSelector: { matchLabels: { app: admitted } } }] }];
    cluster
      .object("networking.k8s.io/v1", "NetworkPolicy", "shop", "guard")
      .set({ spec: { podSelector: { matchLabels: { app: "store" } }, ingress } });
    ordersDie("dial tcp 172.30.0.12:5432: i/o timeout");
    expect((await faultsOf(cluster)).roots).toEqual([root]);
  });

  test("but not to a broken Service that the error is not about", async () => {
    const { cluster, ordersDie, store } = shop();
    store.service.set({ spec: { selector: { app: "stor" } } });
    ordersDie("open /data/orders.db: permission denied");
    const { roots, findings } = await faultsOf(cluster);
    expect(roots).toEqual(["crash-loop"]);
    expect(findings[1]).toMatchObject({
      severity: "info",
      explanation: expect.stringContaining("Nothing in the archive is seen to fail"),
    });
  });

  test("nor to a Service's absence where Services were not collected", async () => {
    const { cluster, ordersDie } = shop();
    ordersDie("Error: getaddrinfo ENOTFOUND store");
    const files = Object.entries(cluster.mustGather()).filter(([path]) => !path.endsWith("services.yaml"));
    const { faults } = await faultsOf(Object.fromEntries(files));
    expect(faults.map(({ title }) => title).join("\n")).toMatch(/the name store does not resolve/);
    expect(faults.map(({ chain }) => chain[0].signal)).not.toContain("missing-object");
  });
});

test("a Route to a Service that does not exist is a fault by itself", async () => {
  const { cluster } = shop();
  for (const [name, to] of Object.entries({ www: "gatewya", api: "orders" })) {
    cluster.object("route.openshift.io/v1", "Route", "shop", name).set({ spec: { to: { kind: "Service", name: to } } });
  }
  const { faults } = await faultsOf(cluster);
  expect(faults.map(({ title }) => title)).toEqual([
    "Route www leads nowhere because Service gatewya does not exist in namespace shop (there is only gateway)",
  ]);
});

describe("a probe", () => {
  function killedBy(probe: object, output: string) {
    const app = shop();
    const { store } = app;
    store.app
      .with({ livenessProbe: probe as never })
      .crashLooping(ONSET, { from: NOW - 60, to: NOW - 30, exitCode: 0 });
    store.pod.warning(ONSET, "Unhealthy", `Liveness probe failed: ${output}`, { count: 30, last: NOW - 30 });
    store.pod.event(ONSET, "Killing", "Container app failed liveness probe, will be restarted", {
      count: 9,
      last: NOW - 30,
    });
    app.ordersDie();
    return app.cluster;
  }
  const refused = (port: number) => `dial tcp 10.128.0.9:${port}: connect: connection refused`;

  test.each([
    [{ tcpSocket: { port: 5433 } }, refused(5433), "asks port 5433, but the container has only port 5432"],
    [
      { httpGet: { port: 5432 } },
      'Get "http://10.128.0.9:5432/": malformed HTTP response "E"',
      "uses the wrong protocol",
    ],
    [
      { httpGet: { port: 5432, path: "/helth" } },
      "HTTP probe failed with statuscode: 404",
      "asks for the path /helth, and gets 404",
    ],
    [{ tcpSocket: { port: 5432 } }, refused(5432), "kills it before it listens"],
  ])("%j is the root", async (probe, output, title) => {
    const { roots, top } = await faultsOf(killedBy(probe, output));
    expect(roots).toEqual(["probe-wrong"]);
    expect(top.title).toContain(`the liveness probe of store ${title}`);
    expect(Boolean(top.runnerUp)).toBe(title.startsWith("kills"));
  });

  test("that is answered with a server's error is not blamed", async () => {
    const { roots } = await faultsOf(killedBy({ httpGet: { port: 5432 } }, "HTTP probe failed with statuscode: 500"));
    expect(roots).toEqual(["probe-failing"]);
  });
});

test("an init container that waits leads to the Job that it names", async () => {
  const { cluster, orders } = shop();
  orders.pod.container("wait", { init: true }).with({ command: ["wait-for", "job/add-columns"] });
  orders.app.waiting("PodInitializing");
  for (const name of ["add-columns", "send-invoices"]) {
    const job = cluster
      .object("batch/v1", "Job", "shop", name)
      .condition("Failed", true, ONSET, { reason: "BackoffLimitExceeded" });
    cluster
      .pod("shop", `${name}-x2k4q`, { node: "worker-0" })
      .ownedBy(job)
      .container("run")
      .exited({ from: 10, to: 20, message: `${name}: no such table` });
  }
  const { faults } = await faultsOf(cluster);
  const reachOrders = faults.filter(({ chain }) => chain.some(({ object }) => object?.name.startsWith("orders")));
  expect(reachOrders.map(({ chain }) => chain[0].object.name)).toEqual(["add-columns-x2k4q"]);
});
