import { expect, test } from "vitest";
import { startApi } from "../testing";
import { hasSharedBackEnd, sharedSettings } from "../testing/back-ends";

test.runIf(hasSharedBackEnd)("servers that start together on an empty PostgreSQL all come up", async () => {
  for (let round = 0; round < 3; round++) {
    const settings = { ...(await sharedSettings()), GATHERLINE_JOBS: "0" };
    const started = await Promise.allSettled(Array.from({ length: 4 }, () => startApi(settings)));
    expect(started.map((one) => (one.status === "rejected" ? String(one.reason) : "up"))).toEqual(Array(4).fill("up"));
    for (const one of started) if (one.status === "fulfilled") await one.value.stop();
  }
});
