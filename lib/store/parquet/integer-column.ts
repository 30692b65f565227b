import { type Chunk, runHeader, toChunk } from "./pages";

export type IntegerType = "BIGINT" | "INTEGER" | "UINTEGER" | "UTINYINT";

/** So that a position in the dictionary is one byte, and needs no packing of bits. */
const LARGEST_DICTIONARY = 256;

/** `values` are safe integers, and at least one. */
export function encodeIntegers(values: Float64Array, type: IntegerType): Chunk {
  const range = rangeOf(values);
  const page = (of: Float64Array): { values: number; body: Uint8Array } => ({
    values: of.length,
    body: type === "BIGINT" ? plain64(of) : new Uint8Array(new Int32Array(of).buffer),
  });
  if (range[0] === range[1]) {
    const body = Uint8Array.of(8, ...runHeader(values.length, "repeated"), 0);
    return toChunk({ values: values.length, body }, page(values.subarray(0, 1)), range);
  }
  const header = [8, ...runHeader(values.length, "packed")];
  const body = new Uint8Array(header.length + 8 * Math.ceil(values.length / 8));
  body.set(header);
  const distinct = numberValues(values, body.subarray(header.length));
  return distinct
    ? toChunk({ values: values.length, body }, page(distinct), range)
    : toChunk(page(values), null, range);
}

function rangeOf(values: Float64Array): [number, number] {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] as number;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

function plain64(values: Float64Array): Uint8Array {
  const halves = new Int32Array(2 * values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row] as number;
    halves[2 * row] = value;
    halves[2 * row + 1] = Math.floor(value / 2 ** 32);
  }
  return new Uint8Array(halves.buffer);
}

/** Fills `positions` with each value's place among the distinct ones. Null if those are too many. */
function numberValues(values: Float64Array, positions: Uint8Array): Float64Array | null {
  const distinct = new Float64Array(LARGEST_DICTIONARY);
  // Open addressing: a Map would box most of these numbers.
  const slots = new Int16Array(4 * LARGEST_DICTIONARY).fill(-1);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] as number;
    let slot = Math.imul(value | 0, 0x9e3779b1) >>> 22;
    while (slots[slot] !== -1 && distinct[slots[slot] as number] !== value) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === -1) {
      if (count === LARGEST_DICTIONARY) return null;
      distinct[count] = value;
      slots[slot] = count++;
    }
    positions[row] = slots[slot] as number;
  }
  return distinct.subarray(0, count);
}
