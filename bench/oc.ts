import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { duration, type Figure, median } from "./measure";
import type { Server } from "./server";

const TARGET_MS = 300;

/** The server's time is the sum of its answers' times, as its metrics record them. */
async function answeringMs(server: Server): Promise<number> {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  const sums = metrics.split("\n").filter((line) => /_sum\{.*\/k8s\//.test(line));
  return sums.reduce((total, line) => total + Number(line.split(" ").at(-1)) * 1000, 0);
}

/** `oc get pods -A`, which needs oc on the PATH. The first run also has the archive's kinds discovered. */
export async function benchOc(server: Server, archive: string, runs: number): Promise<Figure[]> {
  const { id, name, counts } = await server.index(archive);
  // The server starts its next job process now, and nobody types the command that fast.
  await sleep(2000);
  const flags = [
    "--kubeconfig=/dev/null",
    `--server=${server.url}/k8s/${id}`,
    `--cache-dir=${join(server.dataDir, "oc")}`,
  ];
  const measured: { ms: number; cpu: number }[] = [];
  for (let run = 0; run <= runs; run++) {
    const [ms, cpu] = [await answeringMs(server), server.cpuMs()];
    const { stdout } = await promisify(execFile)("oc", [...flags, "get", "pods", "-A", "--no-headers"], {
      maxBuffer: 1 << 28,
    });
    const used = server.cpuMs() - cpu;
    const listed = stdout.trimEnd().split("\n").length;
    if (listed !== counts.pods) throw new Error(`oc listed ${listed} of ${counts.pods} pods.`);
    measured.push({ ms: (await answeringMs(server)) - ms, cpu: used });
  }
  return Object.entries({ "first time, with discovery": measured.slice(0, 1), again: measured.slice(1) }).map(
    ([when, times]) => {
      const [ms, cpu] = [median(times.map((time) => time.ms)), median(times.map((time) => time.cpu))];
      return {
        name: `${name}: the server's time for \`oc get pods -A\`, ${counts.pods} pods, ${when}`,
        measured: `${duration(ms)} (${duration(cpu)} of CPU)`,
        target: { text: `under ${TARGET_MS} ms`, met: ms < TARGET_MS },
      };
    },
  );
}
