import { expect, test } from "vitest";
import { readCaptures } from "./testing/read-captures";

const REPORT = `Cluster version is 4.11.45

ReleaseAccepted=False

  Reason: PreconditionChecks
  Message: Preconditions failed:
  an acknowledgement is required

Channel: stable-4.12
`;

test("what `oc adm upgrade` prints is the ClusterVersion", () => {
  const { resources, stored } = readCaptures(`$ oc adm upgrade\n${REPORT}`);
  const message = "Preconditions failed:\nan acknowledgement is required";
  const conditions = [{ type: "ReleaseAccepted", status: "False", message }, { type: "Progressing" }];
  expect(resources).toMatchObject([{ kind: "ClusterVersion", body: { status: { conditions } } }]);
  expect(stored).toContain(REPORT);
});

test("the same words after another command are only text", () => {
  expect(readCaptures(`$ oc adm top nodes\n${REPORT}`).resources).toEqual([]);
});
