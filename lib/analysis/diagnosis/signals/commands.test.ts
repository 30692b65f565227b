import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { run } from "./commands";

test("ordinary names are left as they are", () => {
  expect(run("Read")`oc logs ${"dns-default-x2k4q"} -n ${"openshift-dns"}`?.command).toBe(
    "oc logs dns-default-x2k4q -n openshift-dns",
  );
});

test.each(["two words", "it's", "$HOME", "`echo a`", "a;b|c&d", "*", "~", "a\\b", '"', "{a,b}"])(
  "a shell reads %s as one word",
  (name) => {
    const { command } = run("Print")`printf '[%s]' node/${name} ${name}`;
    expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe(`[node/${name}][${name}]`);
  },
);

test.each([null, undefined, "", "--all", "a\nb"])("there is no command for the name %j", (name) => {
  expect(run("Delete")`oc delete pod ${name}`).toBeNull();
});
