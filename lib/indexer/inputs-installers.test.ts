import { describe, expect, test } from "vitest";
import { read, text } from "./testing/read-logs";

const REFUSED = 'Bootstrap failed to complete: Get "https://api.lab.example:6443/version": connection refused';

describe("an installer's output", () => {
  test.each([
    ["a terminal", ["INFO Waiting up to 20m0s for the Kubernetes API", `ERROR ${REFUSED}`, "FATAL giving up"]],
    ["a pipe", ["level=info msg=starting", `level=error msg=${REFUSED}`, "level=fatal msg=giving up"]],
    ["colours", ["\x1b[36mINFO\x1b[0m starting\r", `\x1b[31mERROR\x1b[0m ${REFUSED}\r`, "\x1b[31mFATAL\x1b[0m no\r"]],
    ["logrus's short levels", ["INFO[0000] starting", `ERRO[0012] ${REFUSED}`, "FATA[0012] giving up"]],
    ["any prompt", ["~/lab ❯ ./openshift-install --dir x create cluster", "ERROR something new", "FATAL giving up"]],
  ])("as %s has it, has levels and no invented time", async (_, output) => {
    const { index, lines } = await read({ "output.txt": text(...output) });
    expect(index.sources.map(({ kind }) => kind)).toEqual(["installer"]);
    expect(lines.map(({ level, time }) => [level, time])).toEqual([
      ["info", null],
      ["error", null],
      ["fatal", null],
    ]);
    expect(index.manifest.counts.logLines).toBe(3);
  });

  test("keeps the times that its files state", async () => {
    const { index, lines } = await read({
      "lab/.openshift_install.log": text('time="2024-05-06T10:00:00+02:00" level=debug msg="Fetching Metadata..."'),
      "ci.txt": text(`ERRO[2024-05-06T08:01:00Z] ${REFUSED}`),
      "agent.logs": text('time="06-05-2024 08:02:00" level=warning msg="No disks" file="inventory.go:40"'),
      "assisted-installer-controller.logs": text('time="2024-05-06T08:03:00Z" level=error msg="No CSR came"'),
    });
    expect(lines.map(({ time, level }) => [time, level])).toEqual([
      ["2024-05-06T08:00:00Z", "debug"],
      ["2024-05-06T08:01:00Z", "error"],
      ["2024-05-06T08:02:00Z", "warning"],
      ["2024-05-06T08:03:00Z", "error"],
    ]);
    expect(index.sources.filter(({ kind }) => kind === "installer")).toHaveLength(3);
  });

  test("is not any log with levels, and a note that quotes a line is no log", async () => {
    const { index } = await read({
      "app.txt": text("INFO listening", "ERROR the database is gone"),
      "notes.txt": text("We saw this:", "ERROR the database is gone", "and restarted it.", "It came back."),
    });
    expect(index.sources.map(({ kind }) => kind)).toEqual(["log", "text"]);
  });
});

test("a console's messages lose their uptime, tag and spinner, and its name gives the host", async () => {
  const { index, lines } = await read({
    "worker-3-console.txt": text(
      "[    0.000000] Linux version 5.14.0",
      "[\x1b[0;32m  OK  \x1b[0m] Reached target Error Reporting.",
      "[   ***] A start job is running for Ignition (fetch) (9s / no limit)[   12.500000] ignition[801]: GET error: no route",
      "[   13.000000] ignition[801]: CRITICAL : Ignition failed",
      "[FAILED] Failed to start Ignition (fetch).",
    ),
  });
  expect(index.sources).toMatchObject([{ kind: "console", node: "worker-3" }]);
  expect(lines.map(({ level, message, time }) => [level, message, time])).toEqual([
    ["info", "Linux version 5.14.0", null],
    ["info", "Reached target Error Reporting.", null],
    ["error", "GET error: no route", null],
    ["fatal", "CRITICAL : Ignition failed", null],
    ["error", "Failed to start Ignition (fetch).", null],
  ]);
});

describe("a journal with no year", () => {
  test("takes it from dates in its messages, across New Year, and lends it to the other files", async () => {
    const { index, times } = await read({
      "kubelet.txt": text(
        "Dec 31 23:00:00 alpha kubelet[1]: Certificate expiration is 2032-12-31 22:59:00 +0000 UTC",
        "Dec 31 23:00:01 alpha kubelet[1]: Node became not ready, LastTransitionTime:2022-12-31 23:00:01 +0000 UTC",
        "Jan 20 00:00:00 alpha kubelet[1]: built 2019-06-01T00:00:00Z",
      ),
      "crio.txt": text("Jan 21 00:00:00 alpha crio[2]: started"),
    });
    expect(times).toEqual([
      "2022-12-31T23:00:00Z",
      "2022-12-31T23:00:01Z",
      "2023-01-20T00:00:00Z",
      "2023-01-21T00:00:00Z",
    ]);
    expect(index.manifest.assumptions).toContain("2 logs state no year; it is taken from dates in the messages.");
  });

  test("takes none from a date that is far from the line's own", async () => {
    const { times } = await read({
      "kubelet.txt": text("Mar 01 10:00:00 alpha kubelet[1]: valid until 2030-09-01T00:00:00Z"),
    });
    expect(times).toEqual([null]);
  });
});
