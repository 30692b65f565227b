import { statSync } from "node:fs";
import { isIPv4 } from "node:net";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { DEFAULT_LIMITS, LIMIT_SETTINGS, type Limits } from "../model/limits";
import type { SqlLimits } from "./sql/protocol";

export type Environment = Record<string, string | undefined>;

/** The program was started wrongly. The message names the setting to change. */
export class SettingsError extends Error {
  override readonly name = "SettingsError";
}

const CLIENT_AUTH_METHODS = ["client_secret_basic", "client_secret_post"] as const;

export interface OidcSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string | null;
  /** Null leaves it to what the provider announces. */
  clientAuth: (typeof CLIENT_AUTH_METHODS)[number] | null;
  scopes: string;
  userClaim: string | null;
  groupsClaim: string;
  requiredGroup: string | null;
}

export interface BucketSettings {
  bucket: string;
  prefix: string;
  endpoint: string | null;
  region: string;
  /** Null leaves it to the AWS SDK's usual sources. */
  credentials: { accessKeyId: string; secretAccessKey: string } | null;
  cacheBytes: number;
}

export interface Settings {
  host: string;
  port: number;
  dataDir: string;
  publicUrl: URL | null;
  allowUnauthenticated: boolean;
  token: string | null;
  oidc: OidcSettings | null;
  admins: string[];
  adminGroup: string | null;
  importHosts: string[];
  sessionHours: number;
  retentionDays: number | null;
  uploadExpiryHours: number;
  limits: Limits;
  /** The folder of the team's rules. */
  rulesDir: string | null;
  /** Archives that this process indexes at once. */
  jobs: number;
  jobLeaseSeconds: number;
  queryMemoryBytes: number;
  sql: SqlLimits;
  querySeconds: number;
  databaseUrl: string | null;
  bucket: BucketSettings | null;
  operationsPort: number | null;
  logLevel: string;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];
const BYTE_UNITS = ["", "k", "m", "g", "t"];

class SettingsReader {
  constructor(private readonly environment: Environment) {}

  text(name: string): string | null {
    return this.environment[name]?.trim() || null;
  }

  /** Null if the setting is absent. `parse` gives null for a value that is not `expected`. */
  parsed<Value>(name: string, expected: string, parse: (text: string) => Value | null): Value | null {
    const text = this.text(name);
    if (text === null) return null;
    const value = parse(text);
    if (value === null) throw new SettingsError(`${name} must be ${expected}, not "${text}".`);
    return value;
  }

  integer(name: string, min: number, max: number = Number.MAX_SAFE_INTEGER): number | null {
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    return this.parsed(name, `a whole number ${range}`, (text) =>
      /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : null,
    );
  }

  duration(name: string): number | null {
    return this.parsed(name, "a number above 0 and below 100000", (text) =>
      Number(text) > 0 && Number(text) < 100_000 ? Number(text) : null,
    );
  }

  bytes(name: string): number | null {
    return this.parsed(name, "a size such as 500000000, 500MB or 2GiB", (text) => {
      const match = /^(\d+(?:\.\d+)?(?:e\d+)?) ?(?:([kmgt])(i?))?b?$/.exec(text.toLowerCase());
      if (!match) return null;
      return Math.floor(Number(match[1]) * (match[3] ? 1024 : 1000) ** BYTE_UNITS.indexOf(match[2] ?? "")) || null;
    });
  }

  flag(name: string): boolean {
    const parse = (text: string): boolean | null =>
      /^(?:true|1|yes)$/i.test(text) || (/^(?:false|0|no)$/i.test(text) ? false : null);
    return this.parsed(name, "true or false", parse) ?? false;
  }

  url(name: string): URL | null {
    return this.parsed(name, "an http or https URL", (text) =>
      /^https?:\/\//.test(text) && URL.canParse(text) ? new URL(text) : null,
    );
  }

  /** Refuses settings that would be ignored because `switchName` is absent: the operator believes they apply. */
  refuseWithout(switchName: string, prefix: string): null {
    const stray = Object.keys(this.environment).find((name) => name.startsWith(prefix) && this.text(name));
    if (stray) throw new SettingsError(`${stray} has no effect without ${switchName}. Set both, or neither.`);
    return null;
  }

  required(name: string, because: string): string {
    const text = this.text(name);
    if (text === null) throw new SettingsError(`Set ${name}: ${because} needs it.`);
    return text;
  }
}

export function readLimits(environment: Environment): Limits {
  const read = new SettingsReader(environment);
  return {
    maxUploadBytes: read.bytes(LIMIT_SETTINGS.maxUploadBytes) ?? DEFAULT_LIMITS.maxUploadBytes,
    maxUnpackedBytes: read.bytes(LIMIT_SETTINGS.maxUnpackedBytes) ?? DEFAULT_LIMITS.maxUnpackedBytes,
    maxEntries: read.integer(LIMIT_SETTINGS.maxEntries, 1) ?? DEFAULT_LIMITS.maxEntries,
    maxDepth: read.integer(LIMIT_SETTINGS.maxDepth, 1) ?? DEFAULT_LIMITS.maxDepth,
  };
}

export function readRulesDir(environment: Environment): string | null {
  return new SettingsReader(environment).parsed("GATHERLINE_RULES", "a folder of YAML rules", (text) =>
    statSync(text, { throwIfNoEntry: false })?.isDirectory() ? resolve(text) : null,
  );
}

export function readSqlLimits(environment: Environment): SqlLimits {
  const read = new SettingsReader(environment);
  return {
    seconds: read.duration("GATHERLINE_SQL_SECONDS") ?? 30,
    memoryBytes: read.bytes("GATHERLINE_SQL_MEMORY_BYTES") ?? 1e9,
  };
}

export function readSettings(environment: Environment): Settings {
  const read = new SettingsReader(environment);
  const settings: Settings = {
    host: read.text("GATHERLINE_HOST") ?? "127.0.0.1",
    port: read.integer("GATHERLINE_PORT", 0, 65_535) ?? 3000,
    dataDir: resolve(read.text("GATHERLINE_DATA") ?? join(userDataDir(environment), "gatherline")),
    publicUrl: read.url("GATHERLINE_PUBLIC_URL"),
    allowUnauthenticated: read.flag("GATHERLINE_ALLOW_UNAUTHENTICATED"),
    token: read.text("GATHERLINE_TOKEN"),
    oidc: readOidc(read),
    admins: (read.text("GATHERLINE_ADMINS") ?? "").split(/[\s,]+/).filter(Boolean),
    adminGroup: read.text("GATHERLINE_ADMIN_GROUP"),
    importHosts:
      read.parsed("GATHERLINE_IMPORT_HOSTS", "hosts such as files.example.com, *.example.com or nas:8443", (text) => {
        const hosts = text
          .toLowerCase()
          .split(/[\s,]+/)
          .filter(Boolean);
        const valid = hosts.every((host) => /^(?:(?:\*\.)?[\w.-]+|\[[\da-f:]+\])(?::\d+)?$/.test(host));
        return valid ? hosts.map((host) => host.replace(/:(?:80|443)$/, "")) : null;
      }) ?? [],
    sessionHours: read.duration("GATHERLINE_SESSION_HOURS") ?? 12,
    retentionDays: read.duration("GATHERLINE_RETENTION_DAYS"),
    uploadExpiryHours: read.duration("GATHERLINE_UPLOAD_EXPIRY_HOURS") ?? 24,
    limits: readLimits(environment),
    rulesDir: readRulesDir(environment),
    jobs: read.integer("GATHERLINE_JOBS", 0, 64) ?? 1,
    jobLeaseSeconds: read.integer("GATHERLINE_JOB_LEASE_SECONDS", 2, 3600) ?? 30,
    queryMemoryBytes: read.bytes("GATHERLINE_QUERY_MEMORY_BYTES") ?? 1e9,
    querySeconds: read.integer("GATHERLINE_QUERY_SECONDS", 1, 3600) ?? 60,
    sql: readSqlLimits(environment),
    databaseUrl: read.text("GATHERLINE_DATABASE_URL"),
    bucket: readBucket(read),
    operationsPort: read.integer("GATHERLINE_OPERATIONS_PORT", 0, 65_535),
    logLevel:
      read.parsed("GATHERLINE_LOG_LEVEL", `one of ${LOG_LEVELS.join(", ")}`, (text) =>
        LOG_LEVELS.includes(text) ? text : null,
      ) ?? "info",
  };
  if (settings.publicUrl && settings.publicUrl.pathname !== "/") {
    throw new SettingsError("GATHERLINE_PUBLIC_URL must have no path: Gatherline is served at the root of its host.");
  }
  // The value may hold a password, so it is not quoted.
  if (settings.databaseUrl && !/^postgres(?:ql)?:\/\//.test(settings.databaseUrl)) {
    throw new SettingsError("GATHERLINE_DATABASE_URL must start with postgresql://. Leave it unset for SQLite.");
  }
  if (settings.jobs === 0 && !settings.databaseUrl) {
    throw new SettingsError("With GATHERLINE_JOBS=0 only workers index, and they need GATHERLINE_DATABASE_URL.");
  }
  return settings;
}

function readOidc(read: SettingsReader): OidcSettings | null {
  const issuer = read.url("GATHERLINE_OIDC_ISSUER");
  if (!issuer) return read.refuseWithout("GATHERLINE_OIDC_ISSUER", "GATHERLINE_OIDC_");
  if (issuer.protocol === "http:" && !isLoopback(issuer.hostname)) {
    throw new SettingsError("GATHERLINE_OIDC_ISSUER must use https, unless it is on this machine.");
  }
  const chosenAuth = read.text("GATHERLINE_OIDC_CLIENT_AUTH");
  const clientAuth = CLIENT_AUTH_METHODS.find((method) => method === chosenAuth) ?? null;
  if (chosenAuth !== null && clientAuth === null) {
    throw new SettingsError(`GATHERLINE_OIDC_CLIENT_AUTH must be ${CLIENT_AUTH_METHODS.join(" or ")}.`);
  }
  return {
    issuer,
    clientAuth,
    clientId: read.required("GATHERLINE_OIDC_CLIENT_ID", "OpenID Connect"),
    clientSecret: read.text("GATHERLINE_OIDC_CLIENT_SECRET"),
    scopes: read.text("GATHERLINE_OIDC_SCOPES") ?? "openid profile email",
    userClaim: read.text("GATHERLINE_OIDC_USER_CLAIM"),
    groupsClaim: read.text("GATHERLINE_OIDC_GROUPS_CLAIM") ?? "groups",
    requiredGroup: read.text("GATHERLINE_OIDC_REQUIRED_GROUP"),
  };
}

function readBucket(read: SettingsReader): BucketSettings | null {
  const bucket = read.text("GATHERLINE_S3_BUCKET");
  if (!bucket) return read.refuseWithout("GATHERLINE_S3_BUCKET", "GATHERLINE_S3_");
  const prefix = (read.text("GATHERLINE_S3_PREFIX") ?? "").split("/").filter(Boolean).join("/");
  const accessKeyId = read.text("GATHERLINE_S3_ACCESS_KEY_ID");
  return {
    bucket,
    prefix: prefix && `${prefix}/`,
    endpoint: read.url("GATHERLINE_S3_ENDPOINT")?.href ?? null,
    region: read.text("GATHERLINE_S3_REGION") ?? "us-east-1",
    credentials: accessKeyId
      ? { accessKeyId, secretAccessKey: read.required("GATHERLINE_S3_SECRET_ACCESS_KEY", "the access key") }
      : read.refuseWithout("GATHERLINE_S3_ACCESS_KEY_ID", "GATHERLINE_S3_SECRET_"),
    cacheBytes: read.bytes("GATHERLINE_CACHE_BYTES") ?? 10e9,
  };
}

function userDataDir(environment: Environment): string {
  if (environment.XDG_DATA_HOME) return environment.XDG_DATA_HOME;
  if (process.platform === "win32") return environment.LOCALAPPDATA ?? join(homedir(), "AppData", "Local");
  return join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/share");
}

export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith("127."));
}

/** What must hold before pages are served, beyond what a worker needs. */
export function checkServingSettings(settings: Settings): void {
  if (isLoopback(settings.host)) return;
  if (!settings.token && !settings.oidc && !settings.allowUnauthenticated) {
    throw new SettingsError(
      `Listening on ${settings.host} would let anyone who reaches it read every archive. Set GATHERLINE_TOKEN or ` +
        "GATHERLINE_OIDC_ISSUER, or accept that with --allow-unauthenticated (GATHERLINE_ALLOW_UNAUTHENTICATED=true).",
    );
  }
  if (settings.oidc && !settings.publicUrl) {
    throw new SettingsError("Set GATHERLINE_PUBLIC_URL to the address that people open: sign-in returns them to it.");
  }
}
