import { execFile, spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { kubeconfig } from "../../model/kubeconfig";
import { Scenario } from "../../scenario";
import { type ApiClient, startApi, temporaryFolder } from "../testing";
import { listenOnLoopback, relayTo } from "../testing/sockets";

const TOKEN = "for-the-clients";

function gather() {
  const cluster = new Scenario({ collectedAt: 7200 });
  const owner = cluster.deployment("shop", "cart");
  owner.set({
    spec: {
      selector: { matchLabels: { app: "cart" } },
      template: { spec: { containers: [{ name: "cart", image: "cart:1" }] } },
    },
  });
  const pod = cluster.pod("shop", "cart-0", { node: "worker-0", owner }).labels({ app: "cart" });
  const cart = pod.container("cart").crashLooping(7100, { from: 7000, to: 7100, exitCode: 1 }, 3);
  cart.log.raw(6000, "one").raw(7150, "two").raw(7190, "three");
  cart.previousLog.raw(7050, "last words");
  pod.container("proxy").log.raw(10, "from the proxy");
  pod.warning(7000, "BackOff", "Back-off restarting failed container");
  cluster.pod("bank", "vault-0", { node: "worker-1", started: 600 }).container("vault");
  cluster.operator("etcd");
  cluster.object("v1", "Secret", "shop", "db").set({ type: "Opaque", data: { password: "aHVudGVyMmh1bnRlcjI=" } });
  cluster.object("apiextensions.k8s.io/v1", "CustomResourceDefinition", null, "widgets.example.com").set({
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets", shortNames: ["wd"] },
      versions: [
        {
          name: "v2",
          storage: true,
          additionalPrinterColumns: [
            { name: "Ready", type: "string", jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
            { name: "Size", type: "integer", jsonPath: ".spec.size", priority: 1 },
            { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" },
          ],
        },
      ],
    },
  });
  cluster
    .object("example.com/v2", "Widget", "shop", "blue")
    .set({ spec: { size: 3 } })
    .condition("Ready", true, 0);
  cluster.object("other.example.com/v1beta1", "Gadget", null, "red");
  cluster.file("namespaces/shop/batch/jobs.yaml", "apiVersion: batch/v1\nitems: []\nkind: JobList\n");
  cluster.file("notes/session.txt", "$ oc get pvc -n shop\nNo resources found in shop namespace.\n");
  const map = (name: string, data: string) => `- metadata:\n    name: ${name}\n    uid: ${name}\n  data: ${data}\n`;
  const maps = `apiVersion: v1\nkind: ConfigMapList\nitems:\n${map("first", "&shared\n    colour: green")}${map("second", "*shared")}`;
  return cluster.file("namespaces/shop/core/configmaps.yaml", maps).mustGather("gather");
}

function discovery(name: string, version: string, ...resources: [kind: string, plural: string, short: string][]) {
  const served = resources.map(([kind, resource, short]) => ({
    resource,
    responseKind: { kind },
    scope: "Namespaced",
    shortNames: [short],
    verbs: ["get", "list"],
  }));
  const items = [{ metadata: { name }, versions: [{ version, resources: served }] }];
  return JSON.stringify({ apiVersion: "apidiscovery.k8s.io/v2", items, kind: "APIGroupDiscoveryList" });
}

let api: ApiClient;
let server: Awaited<ReturnType<typeof listenOnLoopback>>;
let [home, plain, discovered] = ["", "", ""];

beforeAll(async () => {
  const open = await startApi({ GATHERLINE_TOKEN: TOKEN });
  api = open.withHeaders({ Authorization: `Bearer ${TOKEN}` });
  plain = (await api.upload(gather())).id;
  const documents = {
    "gather/aggregated-discovery-api.yaml": discovery("", "v1", ["Pod", "pods", "po"]),
    "gather/aggregated-discovery-apis.yaml": discovery(
      "example.com",
      "v2",
      ["Widget", "widgets", "wid"],
      ["Mouse", "mice", "ms"],
    ),
  };
  discovered = (await api.upload({ ...gather(), ...documents })).id;
  home = await temporaryFolder();
  server = await listenOnLoopback(relayTo(open), home);
});
afterAll(() => server.close());

test("older clients discover group by group, and any client pages", async () => {
  const get = async (path: string) => (await api.fetchRoot(`/k8s/${plain}${path}`)).json();
  expect((await get("/apis")).groups.map(({ name }: any) => name)).toContain("example.com");
  expect((await get("/apis/example.com/v2/")).resources).toMatchObject([{ name: "widgets", verbs: ["get", "list"] }]);
  const first = await get("/api/v1/pods?limit=1");
  const second = await get(`/api/v1/pods?limit=1&continue=${first.metadata.continue}`);
  expect([...first.items, ...second.items].map(({ metadata }) => metadata.name)).toEqual(["vault-0", "cart-0"]);
  expect(second.metadata.continue).toBeUndefined();
  expect(await get("/api/v1/pods?limit=many")).toMatchObject({ kind: "Status", code: 400, reason: "BadRequest" });
  expect(await get("/api/v1/pods?watch=true")).toMatchObject({ kind: "Status", code: 405 });
});

for (const program of ["oc", "kubectl"]) {
  const absent = spawnSync(program, ["version", "--client"]).error !== undefined;
  if (absent) console.warn(`Skipping the tests with ${program}, which is not on the PATH.`);

  describe.skipIf(absent)(program, () => {
    async function run(command: string, { id = plain, token = TOKEN } = {}) {
      const file = join(home, `${id}-${token}.yaml`);
      await writeFile(file, kubeconfig({ name: "an archive: #1", server: `${server.url}/k8s/${id}`, token }));
      const args = [...command.split(" "), "--certificate-authority", join(home, "ca.pem")];
      const env = { PATH: process.env.PATH, HOME: home, KUBECONFIG: file } as any;
      return new Promise<{ failed: boolean; out: string; err: string }>((resolve) =>
        execFile(program, args, { env }, (error, out, err) =>
          resolve({ failed: error !== null, out: out.replace(/ +/g, " ").replace(/ $/gm, "").trim(), err }),
        ),
      );
    }
    // The two share nearly all their code, so kubectl gets a sample.
    const some = <Row>(rows: Row[]) => rows.filter((_, position) => program === "oc" || position % 5 === 0);

    test.each(
      some([
        ["get po -n shop", "NAME READY STATUS RESTARTS AGE\ncart-0 1/2 CrashLoopBackOff 3 (100s ago) 120m"],
        ["get deploy -n shop -o wide --no-headers", expect.stringMatching(/^cart .* 120m cart cart:1 app=cart$/)],
        ["get pods -A -o name --chunk-size 1", "pod/vault-0\npod/cart-0"],
        ["get pods -A -l app=cart -o name", "pod/cart-0"],
        ["get pods -A --field-selector spec.nodeName!=worker-0,status.phase=Running -o name", "pod/vault-0"],
        ["get pod cart-0 -n shop -o jsonpath={.spec.nodeName}", "worker-0"],
        [
          "get pods -A --sort-by .metadata.creationTimestamp --no-headers",
          expect.stringMatching(/^shop cart-0.*\nbank/),
        ],
        ["get co etcd -o yaml", expect.stringContaining("kind: ClusterOperator\nmetadata:")],
        ["get co", expect.stringMatching(/SINCE MESSAGE\netcd 4.12.8 True False False 120m$/)],
        ["get cm second -n shop -o json", expect.stringContaining('"colour": "green"')],
        ["get wd -n shop -o wide", "NAME READY SIZE AGE\nblue True 3 120m"],
        ["get gadgets", "NAME AGE\nred 120m"],
        ["get all -n shop -o name", "pod/cart-0\ndeployment.apps/cart\nreplicaset.apps/cart-6c9d7b5f4"],
        ["get jobs,pvc -n shop", ""],
        ["get events -n shop --no-headers", "3m20s Warning BackOff pod/cart-0 Back-off restarting failed container"],
        ["describe pod cart-0 -n shop", expect.stringMatching(/Restart Count: 3.*Warning BackOff/s)],
        ["describe node worker-0", expect.stringMatching(/Non-terminated Pods: \(1 in total\).*cart-0/s)],
        ["describe secret db -n shop", expect.stringMatching(/password: \d+ bytes/)],
        ["describe widget blue -n shop", expect.stringContaining("Size: 3")],
        ["events -n shop --for pod/cart-0", expect.stringContaining("Warning BackOff Pod/cart-0")],
        ["logs cart-0 -n shop -c cart", "one\ntwo\nthree"],
        ["logs cart-0 -n shop -c cart --previous", "last words"],
        ["logs cart-0 -n shop -c cart --tail 1 --timestamps", expect.stringMatching(/^2025-03-04T11:59:50\S+ three$/)],
        ["logs cart-0 -n shop -c cart --since 1m", "two\nthree"],
        ["logs cart-0 -n shop -c proxy --limit-bytes 4", "from"],
        ["api-resources --api-group example.com --no-headers", "widgets wd example.com/v2 true Widget"],
      ] as [string, unknown][]),
    )("%s", async (command, out) => {
      expect(await run(command)).toEqual({ failed: false, out, err: expect.not.stringMatching(/error/i) });
    });

    test.each(
      some([
        ["delete pod cart-0 -n shop", "(MethodNotAllowed): This is a read-only archive"],
        ["create configmap new -n shop", "read-only archive"],
        ["label node worker-0 a=b", "read-only archive"],
        ["get pod absent -n shop", 'pods "absent" not found'],
        ["get pods -n absent", 'namespace "absent" was not collected'],
        ["get ingresses -A", "ingresses.networking.k8s.io were not collected"],
        ["get pods -A --field-selector status.phas=Running", "field label not supported: status.phas"],
        ["logs vault-0 -n bank --previous", "was not collected"],
      ]),
    )("%s is refused", async (command, reason) => {
      expect(await run(command!)).toEqual({ failed: true, out: "", err: expect.stringContaining(reason!) });
    });

    test("a kind that may not have been collected in a namespace is no silent nothing", async () => {
      expect((await run("get secrets -n bank")).err).toContain("does not show whether secrets were collected");
    });

    test("the archive's own discovery documents name its kinds", async () => {
      expect((await run("get wid -n shop -o name", { id: discovered })).out).toBe("widget.example.com/blue");
      expect((await run("get ms -A", { id: discovered })).err).toContain("mice.example.com were not collected");
    });

    test("a wrong token reads nothing", async () => {
      expect(await run("get pods -A", { token: "wrong" })).toMatchObject({ failed: true, out: "" });
    });
  });
}
