import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { JournalExportDecoder } from "./journal-export";

function binaryField(name: string, value: string | Buffer) {
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(Buffer.from(value).length));
  return Buffer.concat([Buffer.from(`${name}\n`), length, Buffer.from(value), Buffer.from("\n")]);
}

function decode(bytes: Buffer, size = bytes.length) {
  const decoder = new JournalExportDecoder();
  const entries = [];
  for (let at = 0; at < bytes.length; at += size) entries.push(...decoder.write(bytes.subarray(at, at + size)));
  return [...entries, ...decoder.end()];
}

const journal = Buffer.concat([
  Buffer.from("__CURSOR=s=1\n__REALTIME_TIMESTAMP=1700000000000001\n_HOSTNAME=master-0\n"),
  Buffer.from("_SYSTEMD_UNIT=agent.service\nPRIORITY=3\nMESSAGE=clé=a failed\n\n__CURSOR=s=2\n"),
  binaryField("COREDUMP", "\n\nMESSAGE=decoy\n"),
  binaryField("EMPTY", ""),
  // Ten bytes, so the length itself holds a newline.
  binaryField("MESSAGE", "two\nlines!"),
  Buffer.from("SYSLOG_IDENTIFIER=kernel\n\n__CURSOR=s=3\n_SYSTEMD_UNIT=init.scope\nUNIT=crio.service\nMESSAGE=Started"),
]);

describe("JournalExportDecoder", () => {
  it("reads text and binary fields, with each message's physical line", () => {
    expect(decode(journal)).toEqual([
      { line: 6, time: 1700000000000001, host: "master-0", unit: "agent", priority: 3, message: "clé=a failed" },
      { line: 18, time: null, host: null, unit: "kernel", priority: null, message: "two\nlines!" },
      { line: 25, time: null, host: null, unit: "crio", priority: null, message: "Started" },
    ]);
    const lines = journal.toString().split("\n");
    expect([lines[17]!.slice(-3), lines[24]]).toEqual(["two", "MESSAGE=Started"]);
  });

  it("finds the next entry after a damaged length", () => {
    const damaged = Buffer.from("__CURSOR=1\nBLOB\nnot a length\n\n__CURSOR=2\nMESSAGE=after\n\n");
    expect(decode(damaged)).toMatchObject([{ line: 6, message: "after" }]);
  });

  it("gives the same entries at any chunk size, however the input is mutated", () => {
    const edits = fc.array(fc.tuple(fc.nat(journal.length - 1), fc.nat(255)), { maxLength: 8 });
    fc.assert(
      fc.property(edits, fc.integer({ min: 1, max: 40 }), (changes, size) => {
        const bytes = Buffer.from(journal);
        for (const [at, byte] of changes) bytes[at] = byte;
        expect(decode(bytes, size)).toEqual(decode(bytes));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
