import { beforeAll, expect, test } from "vitest";
import { Scenario } from "../../scenario";
import { type ApiClient, startApi } from "../testing";

function cluster(image: string) {
  const made = new Scenario();
  const template = { spec: { containers: [{ name: "cart", image, imagePullPolicy: "Always" }] } };
  made.deployment("shop", "cart").set({ spec: { template } });
  const pod = made.pod("shop", "cart-0", { node: "worker-0" });
  pod.container("cart").crashLooping(60, { from: 7000, to: 7100, message: "no glue" });
  pod.warning(70, "BackOff", "Back-off restarting failed container");
  return made;
}
const TEXT = cluster("cart:1").described(["Deployment", "Pod"]);

let api: ApiClient;
let id: string;
beforeAll(async () => {
  api = await startApi();
  id = (await api.upload({ "pasted.txt": TEXT })).id;
});

test("a described object has a page, with its text and its lines", async () => {
  const page = await api.json("GET", `/archives/${id}/resource?kind=Pod&namespace=shop&name=cart-0`);
  expect(page).toMatchObject({
    partial: "described",
    notice: null,
    events: { total: 1 },
    ailments: [{ level: "critical" }],
  });
  expect(
    TEXT.split("\n")
      .slice(page.yamlLine - 1)
      .join("\n")
      .trimEnd(),
  ).toBe(page.yaml);
  expect(TEXT.split("\n")[page.containers[0].lastState.messageLine - 1]).toContain("no glue");
  const event = await api.json(
    "GET",
    `/archives/${id}/resource?kind=Event&namespace=shop&name=${page.events.resources[0].name}`,
  );
  expect(event).toMatchObject({ partial: "listed", notice: null });
});

test("a comparison with YAML shows what differs, and not what a description leaves out", async () => {
  const other = (await api.upload(cluster("cart:2").looseFiles(["Deployment"]))).id;
  const { pairs } = await api.json("GET", `/compare/resources?a=${id}&b=${other}&q=Deployment`);
  expect(pairs).toMatchObject([{ fields: [expect.stringMatching(/image$/)] }]);
});
