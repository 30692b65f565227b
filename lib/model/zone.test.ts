import { expect, test } from "vitest";
import { formatTimeOrNull, parseTime } from "./time";
import { formatInZone, parseInZone } from "./zone";

test.each([
  ["2024-01-15T23:30:00.25Z", "UTC", "auto", "2024-01-15 23:30:00.250 UTC"],
  ["2024-01-15T23:30:00Z", "UTC", "microsecond", "2024-01-15 23:30:00.000000 UTC"],
  ["2024-01-15T23:30:59.9Z", "Asia/Kolkata", "second", "2024-01-16 05:00:59 UTC+05:30"],
  ["2024-01-15T23:30:00Z", "America/St_Johns", "minute", "2024-01-15 20:00 UTC-03:30"],
  ["2024-07-15T12:00:00Z", "Europe/London", "minute", "2024-07-15 13:00 UTC+01:00"],
  ["2024-01-15T12:00:00Z", "Europe/London", "minute", "2024-01-15 12:00 UTC"],
] as const)("%s in %s", (time, zone, precision, expected) => {
  expect(formatInZone(parseTime(time)!, zone, precision)).toBe(expected);
});

test.each([
  ["2024-07-15", "2024-07-14T22:00:00Z"],
  ["2024-07-15 12:00:01.5", "2024-07-15T10:00:01.500Z"],
  ["2024-03-31 01:59", "2024-03-31T00:59:00Z"],
  ["2024-03-31 03:00", "2024-03-31T01:00:00Z"],
  ["2024-07-15T12:00:00Z", "2024-07-15T12:00:00Z"],
  ["2024-07-15 12:00:00 UTC", "2024-07-15T12:00:00Z"],
  ["2024-07-15 12:00:00 UTC+05:30", "2024-07-15T06:30:00Z"],
  ["2024-02-30 12:00", null],
  ["noon", null],
])("%s typed in Prague", (text, expected) => {
  expect(formatTimeOrNull(parseInZone(text, "Europe/Prague"))).toBe(expected);
});
