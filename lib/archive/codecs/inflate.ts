import { createGunzip, createInflateRaw, type Gunzip } from "node:zlib";
import { messageOf } from "../../model/errors";
import { CHUNK_BYTES, type Chunks, CUT_SHORT, Damage, Doorbell, Recording } from "../byte-stream";

const READ_AHEAD_BYTES = 8 * CHUNK_BYTES;
/** The last step is the size of gzip's checksum, so a wrong checksum costs no content. */
const REPLAY_STEPS = [512, 4];

type Inflater = Gunzip;

class InflateError extends Error {
  constructor(
    cause: Error,
    /** Input that zlib took without complaint. */
    readonly accepted: number,
    readonly truncated = "code" in cause && cause.code === "Z_BUF_ERROR",
  ) {
    super(messageOf(cause));
  }
}

/**
 * zlib works in the thread pool, ahead of the reader. Events are used because a stream's own iterator
 * drops what it has buffered when the stream fails.
 */
async function* run(zlib: Inflater, input: Chunks | Iterable<Buffer>): AsyncGenerator<Buffer> {
  const output: Buffer[] = [];
  const bell = new Doorbell();
  let queued = 0;
  let ended = false;
  let failure: unknown;

  zlib.on("data", (chunk: Buffer) => {
    output.push(chunk);
    queued += chunk.length;
    if (queued > READ_AHEAD_BYTES) zlib.pause();
    bell.ring();
  });
  zlib.on("drain", bell.ring);
  zlib.on("end", () => {
    ended = true;
    bell.ring();
  });
  zlib.on("error", (error) => {
    zlib.removeAllListeners("data");
    for (let rest = zlib.read(); rest !== null; rest = zlib.read()) output.push(rest);
    failure ??= new InflateError(error, zlib.bytesWritten);
    ended = true;
    bell.ring();
  });

  async function feed(): Promise<void> {
    try {
      for await (const chunk of input) {
        if (ended) return;
        zlib.write(chunk);
        while (zlib.writableNeedDrain && zlib.writableLength > CHUNK_BYTES && !ended) await bell.wait();
      }
    } catch (error) {
      failure ??= error;
    }
    if (!ended) zlib.end();
  }

  void feed();
  try {
    while (output.length > 0 || !ended) {
      const chunk = output.shift();
      if (!chunk) {
        await bell.wait();
        continue;
      }
      queued -= chunk.length;
      if (queued <= READ_AHEAD_BYTES && !ended) zlib.resume();
      yield chunk;
    }
    if (failure) throw failure;
  } finally {
    ended = true;
    zlib.destroy();
    bell.ring();
  }
}

function* inSteps(input: Buffer, from: number, step: number): Generator<Buffer> {
  yield input.subarray(0, from);
  const end = Math.min(input.length, from + 4096 * step);
  for (let at = from; at < end; at += step) yield input.subarray(at, at + step);
}

/** zlib discards all output of the call that meets the damage. Smaller and smaller calls win that back. */
async function* replay(
  create: () => Inflater,
  input: Buffer,
  accepted: number,
  delivered: number,
): AsyncGenerator<Buffer> {
  let [good, sent] = [accepted, delivered];
  for (const step of REPLAY_STEPS) {
    let position = 0;
    try {
      for await (const chunk of run(create(), inSteps(input, good, step))) {
        position += chunk.length;
        if (position <= sent) continue;
        yield chunk.subarray(chunk.length - (position - sent));
        sent = position;
      }
    } catch (error) {
      if (!(error instanceof InflateError)) throw error;
      good = error.accepted;
    }
  }
}

async function* inflateWith(create: () => Inflater, input: Chunks): AsyncGenerator<Buffer> {
  const recording = new Recording(input);
  let delivered = 0;
  try {
    for await (const chunk of run(create(), recording)) {
      delivered += chunk.length;
      yield chunk;
    }
  } catch (error) {
    if (!(error instanceof InflateError)) throw error;
    if (error.truncated) throw new Damage(CUT_SHORT);
    if (recording.chunks) yield* replay(create, Buffer.concat(recording.chunks), error.accepted, delivered);
    throw new Damage(`has corrupt compressed data (${error.message})`);
  }
}

/** Reads on through any number of gzip members. */
export function gunzip(input: Chunks): Chunks {
  return inflateWith(() => createGunzip({ chunkSize: CHUNK_BYTES }), input);
}

export function inflateRaw(input: Chunks): Chunks {
  return inflateWith(() => createInflateRaw({ chunkSize: CHUNK_BYTES }), input);
}
