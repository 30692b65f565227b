import { ARCHIVE_ID_HEADER } from "../../model/api";
import type { ApiClient } from "./client";

const TUS = { "Tus-Resumable": "1.0.0" };

export function requestUpload(client: ApiClient, size: number, metadata: Record<string, string> = {}) {
  const pairs = Object.entries({ filename: "gather.tar", ...metadata }).map(
    ([key, value]) => `${key} ${Buffer.from(value).toString("base64")}`,
  );
  const headers = { ...TUS, "Upload-Length": String(size), "Upload-Metadata": pairs.join(",") };
  return client.fetch("/uploads", { method: "POST", headers });
}

/** A tus upload, one request at a time. Each step can go to another server, or come from another user. */
export async function beginUpload(client: ApiClient, size: number, metadata: Record<string, string> = {}) {
  const created = await requestUpload(client, size, metadata);
  if (created.status !== 201) throw new Error(`The upload answered ${created.status}: ${await created.text()}`);
  const path = created.headers.get("location")!;
  return {
    path,
    archiveId: created.headers.get(ARCHIVE_ID_HEADER)!,
    send(offset: number, body: Uint8Array | ReadableStream, via = client) {
      const headers = { ...TUS, "Upload-Offset": String(offset), "Content-Type": "application/offset+octet-stream" };
      return via.fetch(path, { method: "PATCH", headers, body: body as BodyInit });
    },
    async offset(via = client) {
      const response = await via.fetch(path, { method: "HEAD", headers: TUS });
      if (!response.ok) throw new Error(`HEAD answered ${response.status}`);
      return Number(response.headers.get("upload-offset"));
    },
    terminate: (via = client) => via.fetch(path, { method: "DELETE", headers: TUS }),
  };
}

/** A body that gives these bytes and then breaks, or hangs as a dead connection does. `taken` says they were read. */
export function unfinishedBody(bytes: Uint8Array, then: "breaks" | "hangs") {
  let onTaken = () => {};
  const taken = new Promise<void>((resolve) => {
    onTaken = resolve;
  });
  const body = new ReadableStream<Uint8Array>(
    {
      start: (controller) => controller.enqueue(bytes),
      pull(controller) {
        onTaken();
        if (then === "breaks") controller.error(new Error("connection lost"));
      },
    },
    { highWaterMark: 0 },
  );
  return { body, taken };
}
