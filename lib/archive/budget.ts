import { InputError } from "../model/errors";
import { LIMIT_SETTINGS, type Limits } from "../model/limits";
import { CHUNK_BYTES } from "./byte-stream";

/** A header, a long name and padding. */
const TAR_BYTES_PER_ENTRY = 2048;
/** What a decompressor may have produced before any of it is read. */
const READ_AHEAD_BYTES = 32 * CHUNK_BYTES;

const EXCESS: Record<keyof Limits, (limit: string) => string> = {
  maxUploadBytes: (limit) => `is larger than the limit of ${limit} bytes`,
  maxUnpackedBytes: (limit) => `unpacks to more than the limit of ${limit} bytes`,
  maxEntries: (limit) => `holds more than the limit of ${limit} entries`,
  maxDepth: (limit) => `nests archives deeper than the limit of ${limit}`,
};

/** Counts an upload against its limits, and stops its reading when it is cancelled. */
export class Budget {
  private unpacked = 0;
  private decompressed = 0;
  private entries = 0;

  constructor(
    private readonly limits: Limits,
    private readonly signal?: AbortSignal,
  ) {}

  checkUpload(bytes: number): void {
    this.check("maxUploadBytes", bytes);
  }

  checkDepth(depth: number): void {
    this.check("maxDepth", depth);
  }

  addEntry(): void {
    this.check("maxEntries", ++this.entries);
  }

  addUnpacked(bytes: number): void {
    this.unpacked += bytes;
    this.check("maxUnpackedBytes", this.unpacked);
  }

  /** Catches what never becomes a file's content, such as endless padding. Each layer and each pass counts again. */
  addDecompressed(bytes: number): void {
    this.decompressed += bytes;
    const perLayer = this.decompressed / (2 * (this.limits.maxDepth + 1));
    this.check("maxUnpackedBytes", perLayer - this.entries * TAR_BYTES_PER_ENTRY - READ_AHEAD_BYTES);
  }

  /** For a copy that is put on disk before its content can be counted. */
  checkSpooled(bytes: number): void {
    this.check("maxUnpackedBytes", bytes - READ_AHEAD_BYTES);
  }

  private check(limit: keyof Limits, amount: number): void {
    this.signal?.throwIfAborted();
    if (amount <= this.limits[limit]) return;
    const excess = EXCESS[limit](this.limits[limit].toLocaleString("en-US"));
    throw new InputError("limit_exceeded", `The upload ${excess}. Send less, or raise ${LIMIT_SETTINGS[limit]}.`);
  }
}
