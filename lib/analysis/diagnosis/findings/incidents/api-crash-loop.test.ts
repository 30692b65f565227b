import { describe, expect, test } from "vitest";
import { type Files, Scenario } from "../../../../scenario";
import { analyse } from "../../testing";

describe("the API crash-loops after a runtime restart", () => {
  function incident(result: string, pod = "master-api", prefix = "") {
    const cluster = new Scenario();
    const journal = cluster.node("ocp-m2.lab.example.com").journal("atomic-openshift-node");
    journal.raw(5000, "Stopping Docker Application Container Engine...");
    const name = `${pod}-ocp-m2.lab.example.com_kube-system(0a1b)`;
    const error = `Error syncing pod 0a1b ("${name}"), skipping: failed to "StartContainer" for "api" with CrashLoopBackOff: "Back-off 5m0s restarting failed container=api pod=${name}"`;
    journal.repeat(5100, 6500, 14, error);
    const lines = [
      "TASK [openshift_control_plane : Wait for APIs] ****",
      `fatal: [ocp-m1.lab.example.com]: FAILED! => ${result}`,
    ];
    return cluster.file("upgrade.log", lines.map((line) => `${prefix}${line}\n`).join("")).looseFiles();
  }
  const refusal = (address: string) =>
    JSON.stringify({
      msg: `The connection to the server ${address} was refused - did you specify the right host or port?`,
    });
  const CHAIN = ["static-pod-crashing", "api-refused", "playbook-task-failed"];

  test("the finding says where the evidence ends, and what to check", async () => {
    const { findings, chains } = await analyse(incident(refusal("ocp-m2:8443")));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0]).toMatchObject({ severity: "critical", confidence: "medium" });
    expect(findings[0].explanation).toContain("The evidence ends here");
    expect(findings[0].nextSteps.join(" ")).toMatch(/own log.*name resolution.*etcd/);
    expect(findings[0].context[0].text).toContain("Stopping Docker");
  });

  test.each([
    refusal("ocp-m2.lab.example.com:443"),
    JSON.stringify({
      msg: "non-zero return code",
      stderr: "curl: (7) Failed connect to ocp-m2.lab.example.com:8443; Connection refused",
    }),
    JSON.stringify({
      msg: "Request failed: <urlopen error [Errno 111] Connection refused>",
      url: "https://ocp-m2:8443/healthz/ready",
    }),
  ])("when the task says %s", async (result) => {
    expect((await analyse(incident(result))).chains).toEqual([CHAIN]);
  });

  test("when the playbook's log has times, in a zone of its own", async () => {
    const files = incident(refusal("ocp-m2:8443"), "master-api", "2025-03-04 19:40:38,809 p=1 u=root |  ");
    expect((await analyse(files)).chains).toEqual([CHAIN]);
  });

  const appended = (files: Files, pattern: RegExp, text: string): Files =>
    Object.fromEntries(Object.entries(files).map(([path, old]) => [path, pattern.test(path) ? old + text : old]));

  test("only possibly, if the loop ended long before the journal does", async () => {
    const later = "Mar 04 18:00:00 ocp-m2.lab.example.com atomic-openshift-node[1]: all is well\n";
    const { findings, chains } = await analyse(appended(incident(refusal("ocp-m2:8443")), /node/, later));
    expect(chains).toEqual([CHAIN]);
    expect(findings[0].title).toContain("possibly because");
  });

  test.each([
    ["openshift_control_plane : Wait for APIs", "resolved"],
    ["Gather facts", "active"],
  ])("after a clean run of the task %s, the failure is %s", async (task, status) => {
    const recap = (failed: number) => `PLAY RECAP ***\nocp-m1.lab.example.com : ok=9 unreachable=0 failed=${failed}\n`;
    const rerun = `${recap(1)}TASK [${task}] ***\nok: [ocp-m1.lab.example.com]\n${recap(0)}`;
    const { findings } = await analyse(appended(incident('{"msg": "No package"}'), /upgrade/, rerun));
    expect(findings.filter(({ id }) => id.startsWith("playbook"))).toMatchObject([{ status }]);
  });

  test("but not when the playbook ran on another day", async () => {
    const files = incident(refusal("ocp-m2:8443"), "master-api", "2025-03-12 11:40:38,809 p=1 u=root n=ansible | ");
    expect((await analyse(files)).chains).toEqual([CHAIN.slice(1), CHAIN.slice(0, 1)]);
  });

  test.each([
    ["another host refuses", refusal("ocp-m3.lab.example.com:8443"), "master-api"],
    ["its namesake at another site refuses", refusal("ocp-m2.prod.example.com:8443"), "master-api"],
    ["another pod loops", refusal("ocp-m2:8443"), "master-controllers"],
    ["the task fails for another reason", '{"msg": "No package matching docker"}', "master-api"],
  ])("but not when %s", async (_, result, pod) => {
    const { chains } = await analyse(incident(result, pod));
    expect(chains.map((chain) => chain.at(-1))).toEqual(["playbook-task-failed", "static-pod-crashing"]);
  });
});
