import { expect, test } from "vitest";
import { foldSymptoms } from "./fold-symptoms";

const pod = (name: string, note: string) => ({
  object: { kind: "Pod", namespace: "shop", name },
  state: "unwell" as const,
  note,
});

test("like symptoms share a box, unless they are few or something needs them", () => {
  const { objects, needs } = foldSymptoms({
    objects: [
      pod("api", "Down"),
      ...["a", "b", "c", "needed"].map((name) => pod(name, "Refused")),
      ...["x", "y"].map((name) => pod(name, "Lost its lease")),
      pod("client", "Refused"),
    ],
    needs: [...[1, 2, 3, 4, 5, 6].map((from) => ({ from, to: 0, role: "calls" })), { from: 7, to: 4, role: "calls" }],
  });
  const names = objects.map(({ object, count }) => `${object.name}×${count}`);
  expect(names).toEqual(["api×1", "a×3", "needed×1", "x×1", "y×1", "client×1"]);
  expect(needs.map(({ from, to }) => `${from}>${to}`)).toEqual(["1>0", "2>0", "3>0", "4>0", "5>2"]);
});
