import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../model/limits";
import { checkServingSettings, readSettings } from "./settings";

const OIDC = { GATHERLINE_OIDC_ISSUER: "https://sso.example.com", GATHERLINE_OIDC_CLIENT_ID: "gatherline" };

test("with no settings it serves on loopback, from the user's data directory, with no other service", () => {
  expect(readSettings({ XDG_DATA_HOME: "/data" })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    dataDir: "/data/gatherline",
    limits: DEFAULT_LIMITS,
    databaseUrl: null,
    bucket: null,
    retentionDays: null,
  });
});

test.each([
  ["1000", 1000],
  ["20e9", 20e9],
  ["1.5 GB", 1.5e9],
  ["2GiB", 2 ** 31],
  ["64k", 64_000],
])("a size may be written %s", (text, bytes) => {
  expect(readSettings({ GATHERLINE_MAX_UNPACKED_BYTES: text }).limits.maxUnpackedBytes).toBe(bytes);
});

test.each([
  ["GATHERLINE_PORT", "70000"],
  ["GATHERLINE_PORT", "http"],
  ["GATHERLINE_MAX_UPLOAD_BYTES", "lots"],
  ["GATHERLINE_MAX_UPLOAD_BYTES", "0"],
  ["GATHERLINE_RETENTION_DAYS", "-1"],
  ["GATHERLINE_ALLOW_UNAUTHENTICATED", "perhaps"],
  ["GATHERLINE_PUBLIC_URL", "gatherline.example.com"],
  ["GATHERLINE_PUBLIC_URL", "https://example.com/gatherline"],
  ["GATHERLINE_OIDC_ISSUER", "http://sso.example.com"],
  ["GATHERLINE_OIDC_REQUIRED_GROUP", "support"],
  ["GATHERLINE_S3_ENDPOINT", "https://s3.example.com"],
  ["GATHERLINE_JOBS", "0"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
});

test("a malformed database URL is refused without being quoted", () => {
  const read = () => readSettings({ GATHERLINE_DATABASE_URL: "mysql://me:hunter2@db/x" });
  expect(read).toThrow("GATHERLINE_DATABASE_URL");
  expect(read).not.toThrow("hunter2");
});

test("listening beyond loopback needs sign-in, or the operator's word", () => {
  const serve = (environment: object) => () =>
    checkServingSettings(readSettings({ GATHERLINE_HOST: "0.0.0.0", ...environment }));
  expect(serve({})).toThrow("GATHERLINE_TOKEN");
  expect(serve({ GATHERLINE_TOKEN: " " })).toThrow("GATHERLINE_TOKEN");
  expect(serve({ GATHERLINE_HOST: "127.0.0.1.example.com" })).toThrow("GATHERLINE_TOKEN");
  expect(serve(OIDC)).toThrow("GATHERLINE_PUBLIC_URL");
  expect(serve({ ...OIDC, GATHERLINE_PUBLIC_URL: "https://gatherline.example.com" })).not.toThrow();
  expect(serve({ GATHERLINE_TOKEN: "secret" })).not.toThrow();
  expect(serve({ GATHERLINE_ALLOW_UNAUTHENTICATED: "true" })).not.toThrow();
  expect(serve({ GATHERLINE_HOST: "::1" })).not.toThrow();
});

describe("the table of settings in docs/deployment.md", () => {
  const page = readFileSync(new URL("../../docs/deployment.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| `(GATHERLINE_\w+)` +\| (?:`([^`]+)`)?/gm)];
  const EVERY_PART_ON = {
    ...OIDC,
    GATHERLINE_S3_BUCKET: "archives",
    GATHERLINE_S3_ACCESS_KEY_ID: "id",
    GATHERLINE_S3_SECRET_ACCESS_KEY: "key",
  };

  test("lists exactly the variables that are read", () => {
    const read = new Set<string>();
    readSettings(
      new Proxy(EVERY_PART_ON, { get: (given, name: string) => read.add(name) && Reflect.get(given, name) }),
    );
    expect(rows.map(([, name]) => name).sort()).toEqual([...read].filter((name) => /^GATHERLINE_/.test(name)).sort());
  });

  test("gives the real defaults", () => {
    const defaults = Object.fromEntries(rows.map(([, name, value]) => [name, value]));
    expect(readSettings({ ...defaults, ...EVERY_PART_ON })).toEqual(readSettings(EVERY_PART_ON));
  });
});
