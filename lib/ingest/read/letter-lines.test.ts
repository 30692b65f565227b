import fc from "fast-check";
import { expect, it } from "vitest";
import { hasOneLetterPerLine, LetterJoiner } from "./letter-lines";

const spread = (text: string) => Buffer.from([...text].join("\n"));

function rejoin(bytes: Buffer, chunk: number) {
  const parts: Buffer[] = [];
  const joiner = new LetterJoiner((part) => parts.push(part));
  for (let at = 0; at < bytes.length; at += chunk) joiner.write(bytes.subarray(at, at + chunk));
  joiner.end();
  return Buffer.concat(parts).toString();
}

const STAMPED = "2025-03-04T10:00:00.000000001+08:00 2025-03-04 10:00:00 INFO Zoë 🚀\tup\n".repeat(5).trimEnd();
const JAVA =
  `${"2025-03-04 10:00:00.120 ERROR since 2025-03-04 09:00:00\n\tat a.B(B.java:1)\nCaused by: x\n".repeat(4)}`.trimEnd();

it.each([STAMPED, JAVA])(
  "puts a log together again, with its line breaks kept or lost, in chunks of any size",
  (log) => {
    const check = (chunk: number, lost: boolean) => {
      const bytes = spread(lost ? log.replaceAll("\n", "") : log);
      expect(hasOneLetterPerLine(bytes)).toBe(true);
      expect(rejoin(bytes, chunk)).toBe(log);
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 500 }), fc.boolean(), check), { seed: 13, numRuns: 40 });
  },
);

it("leaves other logs alone", () => {
  expect(
    [JAVA, "1\n2\n3\n", `${".\n".repeat(50)}ready now\n`].map((text) => hasOneLetterPerLine(Buffer.from(text))),
  ).toEqual([false, false, false]);
});
