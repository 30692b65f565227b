import { describe, expect, test } from "vitest";
import { exampleFiles } from "../../../../scenario";
import { analyse } from "../../testing";

describe("the example clusters", () => {
  test("the broken one has two problems, each a finding of its own", async () => {
    const { findings, chains } = await analyse(exampleFiles("broken"));
    expect(findings.map(({ severity }) => severity)).toEqual(["critical", "warning"]);
    expect(chains[0].slice(0, 4)).toEqual([
      "network-plugin-slow-start",
      "installer-failed",
      "operator-degraded",
      "upgrade-blocked",
    ]);
    expect(chains[0].filter((rule) => rule === "installer-failed")).toHaveLength(2);
    expect(chains[1]).toEqual(["crash-loop", "workload-unavailable"]);
  });

  test("its twin has none", async () => {
    expect((await analyse(exampleFiles("healthy"))).findings).toEqual([]);
  });
});
