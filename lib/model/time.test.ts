import { expect, test } from "vitest";
import { formatDuration, formatTime, parseTime } from "./time";

test.each([
  ["2022-08-03T09:17:41Z", "2022-08-03T09:17:41Z"],
  ["2022-08-03T09:17:41.5Z", "2022-08-03T09:17:41.500Z"],
  ["2022-08-03T09:17:41.123456789Z", "2022-08-03T09:17:41.123456Z"],
  ["2022-08-03 00:11:56.915 +0200", "2022-08-02T22:11:56.915Z"],
  ["2024-02-29T23:00:00-03:30", "2024-03-01T02:30:00Z"],
])("%s is %s", (text, utc) => expect(formatTime(parseTime(text)!)).toBe(utc));

test.each([null, "", "0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "2023-02-29T00:00:00Z", "2022-08-03T09:17:41", 5])(
  "%s is no time",
  (value) => expect(parseTime(value)).toBeNull(),
);

test("durations round into the next unit", () => {
  const texts = [340e3, 999.9e3, 7.44e6, 59.99e6, 200e6, 3599.8e6, 90_000e6].map(formatDuration);
  expect(texts).toEqual(["340 ms", "1 s", "7.4 s", "1 min", "3 min 20 s", "1 h", "1 d 1 h"]);
});
