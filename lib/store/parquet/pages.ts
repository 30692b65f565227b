import zstd from "@foxglove/wasm-zstd";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writePageHeader } from "hyparquet-writer/src/datapage.js";

// Node 20 has no zstd of its own.
await zstd.isLoaded;

/** One column of one row group, compressed. */
export interface Chunk {
  /** Page headers and bodies, in file order. */
  pieces: Uint8Array[];
  /** How many of its bytes are the dictionary page. */
  dictionaryBytes: number;
  /** Its size if the bodies were not compressed, headers included. */
  plainBytes: number;
  range: [min: number, max: number] | null;
}

export interface Page {
  values: number;
  body: Uint8Array;
}

/** A dictionary, if given, holds the values, and `data` their positions in it. */
export function toChunk(data: Page, dictionary: Page | null, range: Chunk["range"]): Chunk {
  const first = dictionary
    ? withHeader(dictionary.body, {
        type: "DICTIONARY_PAGE",
        dictionary_page_header: { num_values: dictionary.values, encoding: "PLAIN" },
      })
    : [];
  const second = withHeader(data.body, {
    type: "DATA_PAGE",
    data_page_header: {
      num_values: data.values,
      encoding: dictionary ? "RLE_DICTIONARY" : "PLAIN",
      definition_level_encoding: "RLE",
      repetition_level_encoding: "RLE",
    },
  });
  const headerBytes = (first[0]?.length ?? 0) + (second[0]?.length ?? 0);
  const plainBytes = headerBytes + data.body.length + (dictionary?.body.length ?? 0);
  return { pieces: [...first, ...second], dictionaryBytes: lengthOf(first), plainBytes, range };
}

export function lengthOf(pieces: readonly Uint8Array[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

/** What precedes a run of this many values in Parquet's hybrid encoding: one repeated, or bit-packed by eights. */
export function runHeader(values: number, form: "repeated" | "packed"): number[] {
  const bytes: number[] = [];
  let rest = form === "repeated" ? 2 * values : 2 * Math.ceil(values / 8) + 1;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return [...bytes, rest];
}

type PageHeader = Parameters<typeof writePageHeader>[1];

function withHeader(body: Uint8Array, header: Omit<PageHeader, `${string}compressed_page_size`>): Uint8Array[] {
  const packed = zstd.compress(body, 1);
  const writer = new ByteWriter(64);
  writePageHeader(writer, { ...header, uncompressed_page_size: body.length, compressed_page_size: packed.length });
  return [writer.getBytes(), packed];
}
