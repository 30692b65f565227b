import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LOG_LEVELS } from "../../model/contract";
import { formatTime } from "../../model/time";
import { HeadReader, type JournalHint } from "./read-head";

function read(line: string, journal: JournalHint = "maybe") {
  const bytes = Buffer.from(`${line}\n2030-01-01T00:00:00Z ERROR the next line ] : "level":"fatal"\n`);
  const end = Buffer.byteLength(line);
  const head = new HeadReader(journal).read(bytes, 0, end);
  return {
    time: head.clock === 0 ? null : formatTime(head.seconds * 1e6 + head.micros),
    clock: ["none", "utc", "zoneless", "yearless"][head.clock],
    level: LOG_LEVELS[head.level] ?? null,
    message: bytes.toString("utf8", head.message, end),
    host: head.envelope === "journal" ? bytes.toString("utf8", head.hostStart, head.hostEnd) : null,
    partial: head.partial,
  };
}

describe("envelopes", () => {
  test.each([
    ["2022-07-01T06:56:24.98593869Z hello", { time: "2022-07-01T06:56:24.985938Z", clock: "utc", message: "hello" }],
    ["2022-07-01T06:56:24.9Z trimmed zeros", { time: "2022-07-01T06:56:24.900Z" }],
    ["2022-07-01T08:56:24+02:00 offset", { time: "2022-07-01T06:56:24Z", message: "offset" }],
    ["2022-07-01T06:56:24.5Z", { time: "2022-07-01T06:56:24.500Z", message: "" }],
    [
      "2022-04-16T18:32:30.189488211-05:00 stderr F whole",
      { time: "2022-04-16T23:32:30.189488Z", message: "whole", partial: false },
    ],
    ["2022-04-16T18:32:30.1+00:00 stdout P cut", { message: "cut", partial: true }],
    [
      '{"log":"W0917 15:20:38.1 1 a.go:1] hi\\n","stream":"stderr","time":"2018-09-17T15:20:38.5Z"}',
      { time: "2018-09-17T15:20:38.500Z", level: "warning", partial: false },
    ],
    ["okt 03 09:17:41 alpha crio[1]: up", { time: "2000-10-03T09:17:41Z", host: "alpha" }],
    ["févr. 03 09:17:41 alpha crio[1]: up", { time: "2000-02-03T09:17:41Z", host: "alpha", message: "up" }],
    ["août 03 09:17:41.5 alpha crio[1]: up", { time: "2000-08-03T09:17:41.500Z", host: "alpha" }],
    ["Mär 03 09:17:41 alpha crio[1]: up", { time: "2000-03-03T09:17:41Z", host: "alpha" }],
    ["дек 03 09:17:41 alpha crio[1]: up", { time: "2000-12-03T09:17:41Z", host: "alpha" }],
    [" 4月 03 09:17:41 alpha crio[1]: up", { time: "2000-04-03T09:17:41Z", host: "alpha" }],
    ["11월 03 09:17:41 alpha crio[1]: up", { time: "2000-11-03T09:17:41Z", host: "alpha" }],
    ["retry 03 09:17:41 alpha crio[1]: up", { time: null, host: null }],
    ["2022-08-03T09:17:41+02:00 beta kernel: up", { time: "2022-08-03T07:17:41Z", host: "beta" }],
    ["[pod/a/b] 2022-08-03T09:17:41Z E0803 09:17:41.1 1 a.go:1] no", { clock: "utc", level: "error", message: "no" }],
    ["[Wed Aug  3 09:17:41 2022] eth0: link up", { time: "2022-08-03T09:17:41Z", clock: "zoneless" }],
    ["1.659518261e+09\tINFO\tsetup\terror count", { time: "2022-08-03T09:17:41Z", level: "info" }],
    ['{"log":"cut","stream":"stderr","time":"2018-09-17T15:20:38.5Z"}', { partial: true }],
    [
      "Apr 06 19:14:20 alpha hyperkube[1160]: up",
      { time: "2000-04-06T19:14:20Z", clock: "yearless", host: "alpha", message: "up" },
    ],
    ["Apr  6 19:14:20 alpha kernel: up", { time: "2000-04-06T19:14:20Z", host: "alpha", message: "up" }],
    ["Feb 29 05:41:37.152475 alpha crio[1]: up", { time: "2000-02-29T05:41:37.152475Z" }],
    ["2022-08-03T09:17:41.927554+0000 beta crio[9]: up", { clock: "utc", host: "beta", message: "up" }],
    [
      "Wed 2022-08-03 09:17:41 CEST beta crio.service[9]: up",
      { time: "2022-08-03T07:17:41Z", clock: "utc", host: "beta" },
    ],
    ["Wed 2022-08-03 09:17:41 +03 beta crio.service[9]: up", { time: "2022-08-03T06:17:41Z", host: "beta" }],
    ["Wed 2022-08-03 09:17:41 CST beta crio.service[9]: up", { time: "2022-08-03T09:17:41Z", clock: "zoneless" }],
  ])("%s", (line, expected) => expect(read(line)).toMatchObject(expected));

  test("a container's words are never taken for a host", () => {
    expect(read("2022-08-03T09:17:41Z starting worker[1]: ok", "no").host).toBeNull();
    expect(read("2022-08-03T09:17:41Z got error: boom").host).toBeNull();
    expect(read("2022-08-03T09:17:41Z beta kernel: ok", "yes").host).toBe("beta");
  });

  test("the envelope's time wins over the payload's", () => {
    const line = "2022-04-16T16:32:30.2Z E0416 18:32:30.188392    1 file.go:445] no route";
    expect(read(line)).toMatchObject({
      time: "2022-04-16T16:32:30.200Z",
      clock: "utc",
      level: "error",
      message: "no route",
    });
  });
});

describe("payloads", () => {
  test.each([
    ["F0416 18:32:30.188392    1 file.go:445] gone", "2000-04-16T18:32:30.188392Z", "yearless", "fatal"],
    ["I0803 09:18:31.123456789 - starting", "2000-08-03T09:18:31.123456Z", "yearless", "info"],
    ['{"ts":1627982429430.07,"msg":"m","v":0}', "2021-08-03T09:20:29.430070Z", "utc", "info"],
    ['{"ts":1627982429430,"msg":"m","err":"boom"}', "2021-08-03T09:20:29.430Z", "utc", "error"],
    ['{"level":"warn","ts":"2022-08-03T10:06:05.382Z","msg":"m"}', "2022-08-03T10:06:05.382Z", "utc", "warning"],
    ['{"level":"error","ts":1627982429.5,"msg":"m"}', "2021-08-03T09:20:29.500Z", "utc", "error"],
    ["2022-08-03T09:24:28.536Z\tERROR\tname\tf.go:63\tm", "2022-08-03T09:24:28.536Z", "utc", "error"],
    ["2022-08-03T09:24:28.536Z\twarn\tname\tm", "2022-08-03T09:24:28.536Z", "utc", "warning"],
    ["2022-04-16 19:14:20.853089 W | etcdserver: m", "2022-04-16T19:14:20.853089Z", "zoneless", "warning"],
    ['time="2022-07-11 05:41:37.154247983Z" level=error msg="m"', "2022-07-11T05:41:37.154247Z", "utc", "error"],
    ["level=debug ts=2022-07-11T05:41:37.1Z caller=a.go:1 msg=m", "2022-07-11T05:41:37.100Z", "utc", "debug"],
    ["2022-08-03T09:15:58.123Z|00001|ovs_rcu(urcu5)|WARN|m", "2022-08-03T09:15:58.123Z", "utc", "warning"],
    ["2022-08-03T09:15:58Z|00001|bridge|ERR|m", "2022-08-03T09:15:58Z", "utc", "error"],
    ["2022-07-11T05:41:37Z [error] m", "2022-07-11T05:41:37Z", "utc", "error"],
    ["2022/08/03 09:27:15 http.go:107: an error in prose", "2022-08-03T09:27:15Z", "zoneless", null],
    ["2018-09-17 11:20:38,809 p=1 u=root |  TASK [a]", "2018-09-17T11:20:38.809Z", "zoneless", null],
    ["[WARNING] plugin/reload: m", null, "none", "warning"],
    ["haproxy[71]: 10.0.0.1:336 [10/Jun/2020:17:43:59.323] fe_sni~ be", "2020-06-10T17:43:59.323Z", "zoneless", null],
    [
      '{"kind":"Event","level":"Metadata","auditID":"1","responseStatus":{"code":503},"stageTimestamp":"2022-08-03T09:00:00.000123Z"}',
      "2022-08-03T09:00:00.000123Z",
      "utc",
      "error",
    ],
    ["Error in prose", null, "none", null],
    ["E0231 18:32:30.188392 1 file.go:445] no such day", null, "none", null],
    ["2022-02-29T00:00:00Z no such day", null, "none", null],
  ])("%s", (line, time, clock, level) => expect(read(line)).toMatchObject({ time, clock, level }));
});

test("a line cut anywhere is read within its own bounds", () => {
  const lines = [
    "2022-04-16T18:32:30.1+00:00 stderr F E0416 18:32:30.188392    1 file.go:445] m",
    'Wed 2022-08-03 09:17:41 UTC beta crio.service[9]: time="2022-07-11 05:41:37Z" level=error msg="m"',
    'Apr 06 19:14:20 alpha etcd[1]: {"level":"warn","ts":"2022-08-03T10:06:05.382Z","msg":"m"}',
  ];
  const cut = fc.tuple(fc.constantFrom(...lines), fc.nat(100), fc.nat(100));
  fc.assert(
    fc.property(cut, ([line, from, length]) => {
      const bytes = Buffer.from(`${line.slice(from % 3 ? 0 : from).slice(0, length)}\n${lines[1]}\n`);
      const end = bytes.indexOf(10);
      const head = new HeadReader("maybe").read(bytes, 0, end);
      expect(head.body <= head.message && head.message <= head.words && head.words <= end).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
