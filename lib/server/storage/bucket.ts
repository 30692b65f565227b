import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from "@aws-sdk/client-s3";
import { unavailable } from "../api-error";
import type { BucketSettings } from "../settings";

export interface StoredObject {
  key: string;
  size: number;
}

const MOST_ATTEMPTS = 4;
const FIRST_PAUSE_MS = 200;
const ignore = (): void => {};

/** The few S3 calls that we need, under one prefix. Whatever goes wrong with them is reported as an outage. */
export class Bucket {
  private readonly client: S3Client;

  constructor(private readonly settings: BucketSettings) {
    // Lacking credentials, the SDK would ask the cloud's metadata service, which the operator has to choose.
    process.env.AWS_EC2_METADATA_DISABLED ||= "true";
    // Its notice about later releases of itself would break the log's JSON lines.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
    this.client = new S3Client({
      region: settings.region,
      // "auto", which the environment could choose, asks the cloud's metadata service.
      defaultsMode: "standard",
      ...(settings.endpoint ? { endpoint: settings.endpoint, forcePathStyle: true } : {}),
      ...(settings.credentials ? { credentials: settings.credentials } : {}),
      // Many S3-compatible servers do not know the SDK's newer default checksums.
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      // With none it warns on the console, among the log's JSON lines. Its errors reach the log as causes.
      logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
      requestHandler: { connectionTimeout: 5000, socketTimeout: 60_000 },
    });
  }

  async put(key: string, body: Uint8Array): Promise<void> {
    await reached(this.client.send(new PutObjectCommand({ ...this.address(key), Body: body })));
  }

  /** The SDK retries no stream, as it cannot read one twice. A file can be. */
  async putFile(key: string, file: string): Promise<void> {
    const { size } = await stat(file);
    for (let attempt = 1; ; attempt++) {
      const body = createReadStream(file);
      try {
        await this.client.send(new PutObjectCommand({ ...this.address(key), Body: body, ContentLength: size }));
        return;
      } catch (error) {
        if (attempt === MOST_ATTEMPTS || !mayPass(error)) throw unavailable("bucket", error);
      } finally {
        body.destroy();
      }
      await setTimeout(FIRST_PAUSE_MS * 2 ** (attempt - 1));
    }
  }

  async *get(key: string, range?: { from: number; to: number }): AsyncGenerator<Uint8Array> {
    try {
      const Range = range && `bytes=${range.from}-${range.to - 1}`;
      const { Body } = await this.client.send(new GetObjectCommand({ ...this.address(key), Range }));
      yield* Body as Readable;
    } catch (error) {
      throw unavailable("bucket", error);
    }
  }

  /** The objects in a folder, with keys relative to it. */
  async list(folder: string): Promise<StoredObject[]> {
    const { Bucket, Key: Prefix } = this.address(`${folder}/`);
    const objects: StoredObject[] = [];
    try {
      for await (const page of paginateListObjectsV2({ client: this.client }, { Bucket, Prefix })) {
        for (const { Key = "", Size = 0 } of page.Contents ?? []) {
          if (!Key.endsWith("/")) objects.push({ key: Key.slice(Prefix.length), size: Size });
        }
      }
    } catch (error) {
      throw unavailable("bucket", error);
    }
    return objects;
  }

  async delete(key: string): Promise<void> {
    await reached(this.client.send(new DeleteObjectCommand(this.address(key))));
  }

  async check(): Promise<void> {
    const command = new HeadBucketCommand({ Bucket: this.settings.bucket });
    await reached(this.client.send(command, { abortSignal: AbortSignal.timeout(5000) }));
  }

  close(): void {
    this.client.destroy();
  }

  private address(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.settings.bucket, Key: this.settings.prefix + key };
  }
}

function reached<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((error: unknown) => Promise.reject(unavailable("bucket", error)));
}

/** A lost connection, a busy server or its own fault, as against a refusal. */
function mayPass(error: unknown): boolean {
  const status = (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode;
  return status === undefined || status === 408 || status === 429 || status >= 500;
}
