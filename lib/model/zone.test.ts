import { expect, test } from "vitest";
import { formatTimeOrNull, parseTime } from "./time";
import { formatInZone, parseInZone, sentencesInZone } from "./zone";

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

test("a time without a date is the nearest such one", () => {
  const near = Date.parse("2024-10-24T23:00:00Z") * 1000;
  expect(parseInZone("13:23", "UTC", near)).toBe(Date.parse("2024-10-24T13:23:00Z") * 1000);
  expect(parseInZone("0:10:05", "UTC", near)).toBe(Date.parse("2024-10-25T00:10:05Z") * 1000);
  expect(parseInZone("07:30", "Asia/Tokyo", near)).toBe(Date.parse("2024-10-24T22:30:00Z") * 1000);
  expect([parseInZone("13:23", "UTC"), parseInZone("25:00", "UTC", near)]).toEqual([null, null]);
});

test("sentences move to the reader's zone, and quotations and commands do not", () => {
  const time = "2024-10-24 23:30:05 UTC";
  const kept = {
    evidence: [{ text: time }],
    steps: [`Run \`x --since=${time}\``, `--since "${time}"`, `${time}+02:00`],
  };
  expect(sentencesInZone({ ...kept, chain: [{ why: `Down since ${time}.`, end: null }] }, "Asia/Kolkata")).toEqual({
    ...kept,
    chain: [{ why: "Down since 2024-10-25 05:00:05 UTC+05:30.", end: null }],
  });
});
