import { afterAll, vi } from "vitest";
import { cleanUps } from "./run";

afterAll(async () => {
  vi.useRealTimers();
  for (const cleanUp of cleanUps) await cleanUp();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
