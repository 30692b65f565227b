"use client";

import { useSyncExternalStore } from "react";
import { DetailedError, Upload } from "tus-js-client";
import { ARCHIVE_ID_HEADER, type ArchiveDetails, type UploadedFile, type UploadMetadata } from "@/lib/model/api";
import { formatCount } from "@/lib/model/format";
import { textAt } from "@/lib/model/json";
import { ApiError, api, apiUrl, SESSION_ENDED } from "../ui";
import type { Parcel } from "./picked-files";

// Uploads live outside React, so that they carry on while the user reads another archive.

export interface UploadState {
  key: string;
  name: string;
  filename: string;
  status: "sending" | "reconnecting" | "sent" | "failed";
  /** Known once the server has answered. */
  archiveId: string | null;
  /** It adds files to an archive that exists. */
  adding: boolean;
  sentBytes: number;
  totalBytes: number;
  /** Bytes that the server had from an earlier attempt. */
  resumedAt: number;
  secondsLeft: number | null;
  /** When the last byte was acknowledged, in epoch milliseconds. */
  sentAt: number | null;
  error: string | null;
}

const CHUNK_BYTES = 32 * 1024 * 1024;
/** About a quarter of an hour without progress, which outlasts a server's restart. */
const RETRY_DELAYS_MS = [200, 500, 1000, 2000, ...Array<number>(300).fill(3000)];
const RATE_WINDOW_MS = 10_000;
const NO_UPLOADS: readonly UploadState[] = [];

let states = NO_UPLOADS;
const transfers = new Map<string, Upload>();
const listeners = new Set<() => void>();

function warnBeforeLeaving(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

function isSending({ status }: UploadState): boolean {
  return status === "sending" || status === "reconnecting";
}

function publish(next: readonly UploadState[]): void {
  states = next;
  if (states.some(isSending)) addEventListener("beforeunload", warnBeforeLeaving);
  else removeEventListener("beforeunload", warnBeforeLeaving);
  for (const listener of listeners) listener();
}

function update(key: string, changes: Partial<UploadState>): void {
  publish(states.map((state) => (state.key === key ? { ...state, ...changes } : state)));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUploads(): readonly UploadState[] {
  return useSyncExternalStore(
    subscribe,
    () => states,
    () => NO_UPLOADS,
  );
}

/** Estimates the time left from the last few seconds, since a connection's speed changes. */
function createEstimator(totalBytes: number): (sentBytes: number) => number | null {
  let samples: { at: number; bytes: number }[] = [];
  return (bytes) => {
    const at = performance.now();
    samples = [...samples.filter((sample) => at - sample.at < RATE_WINDOW_MS && sample.bytes <= bytes), { at, bytes }];
    const oldest = samples[0];
    if (!oldest || at - oldest.at < 500 || bytes === oldest.bytes) return null;
    return ((totalBytes - bytes) * (at - oldest.at)) / (bytes - oldest.bytes) / 1000;
  };
}

/** No answer, a server on its way down or up, or an offset or lock that the next attempt will put right. */
const PASSING_STATUSES = [0, 408, 409, 423, 429, 500, 502, 503, 504];

function describeFailure(error: Error): string {
  const response = error instanceof DetailedError ? error.originalResponse : null;
  if (!response) return "The server cannot be reached, or the file can no longer be read. What was sent is kept.";
  if (response.getStatus() === 401) return SESSION_ENDED;
  const fallback = `The server refused the upload with status ${response.getStatus()}.`;
  try {
    return textAt(JSON.parse(response.getBody()), "error", "message") ?? fallback;
  } catch {
    return fallback;
  }
}

/** An archive to add the files to, or who may open the new one. */
export interface Destination {
  archive?: string;
  visibility?: ArchiveDetails["access"]["visibility"];
  /** The upload that the user chose to continue, from any browser and with any copy of its files. */
  unfinished?: { archiveId: string; upload: UploadedFile };
}

function addressOf({ archiveId, upload }: NonNullable<Destination["unfinished"]>, parcel: Parcel): string {
  if (upload.bytes !== parcel.content.size || upload.name.split("/").at(-1) !== parcel.filename) {
    const wanted = `${upload.name}, of ${formatCount(upload.bytes ?? 0)} bytes`;
    throw new Error(`This is not what was being sent: that is ${wanted}. Choose it, or discard that upload.`);
  }
  return apiUrl("/archives/{id}/uploads/{uploadId}", { id: archiveId, uploadId: upload.id });
}

/** Continues an earlier upload of the same files where there is one. */
export async function startUpload(parcel: Parcel, { archive, visibility, unfinished }: Destination): Promise<void> {
  const key = `gatherline-${archive ?? visibility ?? "team"}-${parcel.fingerprint}`;
  if (states.some((state) => state.key === key && isSending(state))) return;
  const totalBytes = parcel.content.size;
  const estimate = createEstimator(totalBytes);
  const metadata = {
    filename: parcel.filename,
    ...(archive ? { archive } : { name: parcel.name, visibility: visibility ?? "team" }),
  } satisfies UploadMetadata;
  const transfer = new Upload(parcel.content, {
    endpoint: apiUrl("/uploads", {}),
    uploadUrl: unfinished && addressOf(unfinished, parcel),
    chunkSize: CHUNK_BYTES,
    retryDelays: RETRY_DELAYS_MS,
    metadata,
    fingerprint: async () => key,
    removeFingerprintOnSuccess: true,
    onAfterResponse(request, response): void {
      // The client takes any refusal of its HEAD for a lost upload and starts from the first byte. An outage is none.
      if (request.getMethod() === "HEAD" && (response.getStatus() >= 500 || response.getStatus() === 401)) {
        throw new Error("The server cannot tell how much it has.");
      }
      const archiveId = response.getHeader(ARCHIVE_ID_HEADER);
      if (archiveId) update(key, { archiveId });
      if (request.getMethod() === "HEAD") update(key, { resumedAt: Number(response.getHeader("Upload-Offset") ?? 0) });
    },
    onProgress: (sentBytes) => update(key, { status: "sending", sentBytes, secondsLeft: estimate(sentBytes) }),
    onShouldRetry(error): boolean {
      const passing = PASSING_STATUSES.includes(error.originalResponse?.getStatus() ?? 0);
      if (passing) update(key, { status: "reconnecting", secondsLeft: null });
      return passing;
    },
    onError: (error) => update(key, { status: "failed", error: describeFailure(error) }),
    onSuccess: () => update(key, { status: "sent", sentBytes: totalBytes, sentAt: Date.now() }),
  });
  transfers.set(key, transfer);
  publish([
    ...states.filter((state) => state.key !== key),
    {
      key,
      name: parcel.name,
      filename: parcel.filename,
      status: "sending",
      archiveId: archive ?? unfinished?.archiveId ?? null,
      adding: archive !== undefined,
      sentBytes: 0,
      totalBytes,
      resumedAt: 0,
      secondsLeft: null,
      sentAt: null,
      error: null,
    },
  ]);
  const previous = (await transfer.findPreviousUploads()).toSorted(
    (a, b) => Date.parse(b.creationTime) - Date.parse(a.creationTime),
  )[0];
  if (previous && !unfinished) transfer.resumeFromPreviousUpload(previous);
  if (transfers.get(key) === transfer) transfer.start();
}

export function resumeUpload(key: string): void {
  update(key, { status: "reconnecting", error: null });
  transfers.get(key)?.start();
}

/** Takes the upload off the page, and leaves its archive as it is. */
export function dismissUpload(key: string): void {
  void transfers.get(key)?.abort();
  transfers.delete(key);
  publish(states.filter((state) => state.key !== key));
}

/** Stops sending and indexing. A new archive is removed altogether. */
export async function cancelUpload({ key, archiveId, adding }: UploadState): Promise<void> {
  await transfers.get(key)?.abort();
  try {
    if (archiveId && adding) await api("POST /archives/{id}/cancel", { id: archiveId });
    else if (archiveId) await api("DELETE /archives/{id}", { id: archiveId, sharing: true });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) {
      update(key, { status: "failed", error: "The upload is stopped, but the server still has what was sent." });
      throw error;
    }
  }
  dismissUpload(key);
}
