import { afterAll, vi } from "vitest";
import { cleanUps } from "./run";

afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
