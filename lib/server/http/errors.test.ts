import { expect, test } from "vitest";
import { Database } from "../../store/database";
import { createLog } from "../log";
import { toApiError } from "./errors";

test("a query that runs out of memory says so, and names the setting", async () => {
  const database = await Database.open({ memoryLimitMb: 20, limitSeconds: 3600 });
  const error = await database.all("SELECT list(range) FROM range(100000000)").catch((thrown) => thrown);
  database.close();
  expect(toApiError(error, createLog("silent"))).toMatchObject({
    status: 422,
    code: "query_too_large",
    message: expect.stringContaining("GATHERLINE_QUERY_MEMORY_BYTES"),
  });
});
