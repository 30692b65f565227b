import { writeFileSync } from "node:fs";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { encodeIntegers, type IntegerType } from "./integer-column";
import { type Chunk, lengthOf } from "./pages";

// Parquet for the large tables, written straight from a parsing thread's bytes. Every library's own writer wants a
// JavaScript value per cell, and DuckDB a delimited file: either costs about as much as parsing the line.

export type PartColumns = Readonly<Record<string, IntegerType | "VARCHAR">>;

export interface RowGroup {
  rows: number;
  /** By name. Integers may be left as they are, for values that are still to be corrected. */
  columns: Record<string, Chunk | Float64Array>;
}

type Metadata = Parameters<typeof writeMetadata>[1];
type ColumnChunk = Metadata["row_groups"][number]["columns"][number];

const MAGIC = Buffer.from("PAR1");
const TYPES = {
  BIGINT: { type: "INT64", repetition_type: "REQUIRED" },
  INTEGER: { type: "INT32", repetition_type: "REQUIRED" },
  UINTEGER: { type: "INT32", converted_type: "UINT_32", repetition_type: "REQUIRED" },
  UTINYINT: { type: "INT32", converted_type: "UINT_8", repetition_type: "REQUIRED" },
  VARCHAR: { type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" },
} as const;

export function writeParquet(file: string, columns: PartColumns, groups: readonly RowGroup[]): void {
  const types = Object.entries(columns);
  const pieces: Uint8Array[] = [MAGIC];
  let offset = MAGIC.length;
  const rowGroups = groups.map((group) => {
    let plainBytes = 0;
    const described = types.map(([name, type]) => {
      const held = group.columns[name] as Chunk | Float64Array;
      const chunk = held instanceof Float64Array ? encodeIntegers(held, type as IntegerType) : held;
      const description = describe(name, TYPES[type].type, chunk, group.rows, offset);
      pieces.push(...chunk.pieces);
      offset += lengthOf(chunk.pieces);
      plainBytes += chunk.plainBytes;
      return description;
    });
    return { columns: described, total_byte_size: BigInt(plainBytes), num_rows: BigInt(group.rows) };
  });
  const footer = new ByteWriter();
  writeMetadata(footer, {
    version: 1,
    created_by: "gatherline",
    schema: [{ name: "root", num_children: types.length }, ...types.map(([name, type]) => ({ name, ...TYPES[type] }))],
    num_rows: BigInt(groups.reduce((sum, group) => sum + group.rows, 0)),
    row_groups: rowGroups,
    metadata_length: 0,
  });
  writeFileSync(file, Buffer.concat([...pieces, footer.getBytes(), MAGIC]));
}

function describe(
  name: string,
  type: "INT32" | "INT64" | "BYTE_ARRAY",
  { pieces, dictionaryBytes, plainBytes, range }: Chunk,
  rows: number,
  offset: number,
): ColumnChunk {
  return {
    file_offset: 0n,
    meta_data: {
      type,
      path_in_schema: [name],
      codec: "ZSTD",
      // RLE is that of the definition levels.
      encodings: dictionaryBytes > 0 ? ["PLAIN", "RLE", "RLE_DICTIONARY"] : ["PLAIN", "RLE"],
      num_values: BigInt(rows),
      total_uncompressed_size: BigInt(plainBytes),
      total_compressed_size: BigInt(lengthOf(pieces)),
      dictionary_page_offset: dictionaryBytes > 0 ? BigInt(offset) : undefined,
      data_page_offset: BigInt(offset + dictionaryBytes),
      statistics: range ? { min_value: range[0], max_value: range[1], null_count: 0n } : undefined,
    },
  };
}
