import { type Environment, readSettings } from "../settings";
import { filesUnder } from "../storage/files";
import type { TestApi } from ".";
import { eventually } from "./client";

/** Every file that a server keeps of archives: on its disk, and in its bucket. */
export async function storedFiles(environment: Environment) {
  const { dataDir, bucket: settings } = readSettings(environment);
  const local = (await filesUnder(dataDir)).filter(
    (file) => !/^catalogue\.sqlite|^work\/(?:\d+\.lock|spare-room)$/.test(file),
  );
  if (!settings) return local;
  const bucket = new (await import("../storage/bucket")).Bucket(settings);
  const inBucket = async (area: string) => (await bucket.list(area)).map(({ key }) => `${area}/${key}`);
  const remote = [...(await inBucket("indexes")), ...(await inBucket("uploads"))];
  bucket.close();
  return [...local, ...remote];
}

/** Stops the job process that waits for the next archive, so that this job stays under way until the test ends it. */
export function freezeNextJob(log: string) {
  const waiting = log.split("\n").findLast((line) => line.includes("job process waiting"));
  const pid: number = JSON.parse(waiting!).jobPid;
  process.kill(pid, "SIGSTOP");
  return pid;
}

/** Has `begin` start a job, and gives that job's process, which gets nowhere. */
export async function withFrozenJob<Value>(api: TestApi, begin: () => Promise<Value>) {
  api.services.runner.keepWarm();
  const pid = freezeNextJob(api.logged.join(""));
  // The process may have had jobs before.
  const earlier = api.logged.length;
  const value = await begin();
  await eventually(() =>
    api.logged.slice(earlier).some((line) => line.includes(`"jobPid":${pid},"msg":"job started"`)),
  );
  return { pid, ...value };
}
