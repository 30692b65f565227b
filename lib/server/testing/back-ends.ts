import { randomId } from "../ids";

const databaseUrl = process.env.GATHERLINE_TEST_DATABASE_URL;
const endpoint = process.env.GATHERLINE_TEST_S3_ENDPOINT;
const credentials = {
  accessKeyId: process.env.GATHERLINE_TEST_S3_ACCESS_KEY_ID ?? "",
  secretAccessKey: process.env.GATHERLINE_TEST_S3_SECRET_ACCESS_KEY ?? "",
};
const BUCKET = "gatherline-tests";

// Whatever the developer's shell says, a test must never ask a cloud's metadata service.
process.env.AWS_EC2_METADATA_DISABLED = "true";
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

export const hasSharedBackEnd = !!databaseUrl && !!endpoint;
export const SHARED_SKIPPED = "no PostgreSQL and S3 are running: see .ci/with-services";

/** For `describe.each`. Each call of `settings` gives empty stores. */
export const BACK_ENDS = [
  { name: "SQLite and a folder", available: true, settings: async (): Promise<Record<string, string>> => ({}) },
  {
    name: hasSharedBackEnd ? "PostgreSQL and S3" : `PostgreSQL and S3 (skipped, ${SHARED_SKIPPED})`,
    available: hasSharedBackEnd,
    settings: sharedSettings,
  },
];

/** A new database, and a new prefix in the bucket. Both go with the throwaway servers. */
export async function sharedSettings(): Promise<Record<string, string>> {
  const [{ default: pg }, { CreateBucketCommand, S3Client }] = await Promise.all([
    import("pg"),
    import("@aws-sdk/client-s3"),
  ]);
  const name = `gatherline_${randomId()}`;
  const database = new pg.Client(databaseUrl);
  await database.connect();
  await database.query(`CREATE DATABASE ${name}`).finally(() => database.end());

  const s3 = new S3Client({
    endpoint,
    credentials,
    region: "us-east-1",
    forcePathStyle: true,
    defaultsMode: "standard",
  });
  await s3
    .send(new CreateBucketCommand({ Bucket: BUCKET }))
    .catch((error) => (error.name.startsWith("BucketAlready") ? null : Promise.reject(error)))
    .finally(() => s3.destroy());
  return {
    GATHERLINE_DATABASE_URL: Object.assign(new URL(databaseUrl!), { pathname: `/${name}` }).href,
    GATHERLINE_S3_BUCKET: BUCKET,
    GATHERLINE_S3_PREFIX: name,
    GATHERLINE_S3_ENDPOINT: endpoint!,
    GATHERLINE_S3_ACCESS_KEY_ID: credentials.accessKeyId,
    GATHERLINE_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
}
