import { expect, test } from "vitest";
import { Scenario } from "../../../scenario";
import { certificate } from "../../checks/testing/certificate";
import { analyse } from "../../diagnosis/testing";

test("an expired certificate is a finding where it is served, and not where it merely lies or will expire", async () => {
  const cluster = new Scenario();
  for (const [name, until] of Object.entries({ served: "2025-03-01", unused: "2025-02-01", soon: "2025-03-10" })) {
    const pem = Buffer.from(certificate(`${name}.example.com`, "2024-01-01", until)).toString("base64");
    cluster.object("v1", "Secret", "shop", name).set({ data: { "tls.crt": pem } });
  }
  const volumes = ["served", "soon"].map((secretName) => ({ name: secretName, secret: { secretName } }));
  cluster.pod("shop", "web", { node: "worker-0" }).set({ spec: { volumes } });
  expect((await analyse(cluster)).findings).toMatchObject([
    { status: "active", severity: "warning", title: expect.stringContaining("certificate in Secret served expired") },
  ]);
});
