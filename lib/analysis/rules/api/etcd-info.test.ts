import { describe, expect, it } from "vitest";
import { Scenario } from "../../../scenario";
import { analyse } from "../../diagnosis/testing";

const GIB = 2 ** 30;

function collected(files: Record<string, unknown>, cluster = new Scenario()): Scenario {
  for (const name of ["master-0", "master-1", "master-2"]) cluster.node(name);
  for (const [name, value] of Object.entries(files)) cluster.file(`etcd_info/${name}.json`, JSON.stringify(value));
  return cluster;
}

const status = (dbSize: number, dbSizeInUse: number) => [
  { Endpoint: "https://10.0.0.10:2379", Status: { header: { member_id: 2 }, dbSize, dbSizeInUse } },
];
const checks = (...passed: boolean[]) =>
  passed.map((health, at) => ({
    endpoint: `https://10.0.0.1${at}:2379`,
    health,
    error: health ? undefined : "timeout",
  }));

describe("what etcdctl told the collector", () => {
  it("gives a critical finding for the NOSPACE alarm, with the size and what fills it", async () => {
    const { findings } = await analyse(
      collected({
        alarm_list: { alarms: [{ memberID: 2, alarm: 1 }] },
        endpoint_status: status(8 * GIB, 7.9 * GIB),
        object_count: { pods: "300", secrets: "412000" },
      }),
    );
    expect(findings).toMatchObject([{ severity: "critical", status: "active", confidence: "high" }]);
    expect(findings[0].title).toContain("out of space (8 GiB of 8 GiB)");
    expect(findings[0].nextSteps[0]).toContain("412,000 secrets");
  });

  it("warns of a database near its quota, and of a member that did not answer", async () => {
    const { findings, signals } = await analyse(
      collected({ endpoint_status: status(7 * GIB, GIB), endpoint_health: checks(true, true, false) }),
    );
    expect(findings.map(({ severity }) => severity)).toEqual(["warning", "warning"]);
    expect(signals("etcd-member-down")).toMatchObject([{ node: "master-2" }]);
    expect(findings.find(({ chain }) => chain[0].signal === "etcd-nearly-full").nextSteps[0]).toMatch(/^Defragment/);
  });

  it("is no fault within a larger quota, or for one member during an upgrade", async () => {
    const cluster = collected({ endpoint_status: status(7 * GIB, GIB), endpoint_health: checks(true, true, false) });
    cluster.object("operator.openshift.io/v1", "Etcd", null, "cluster").set({ spec: { backendQuotaGiB: 16 } });
    cluster.version().upgrading("4.12.9", 7000);
    expect((await analyse(cluster)).findings).toEqual([]);
  });
});

it("the alert for too few members is a lost quorum", async () => {
  const { findings } = await analyse(collected({}).alert("etcdInsufficientMembers", 3600, { severity: "critical" }));
  expect(findings).toMatchObject([{ severity: "critical", title: expect.stringContaining("lost its quorum") }]);
});
