declare module "unbzip2-stream/lib/bzip2.js" {
  /** Gives the next `count` bits; null moves on to the next whole byte. */
  type BitReader = (count: number | null) => number;

  const bzip2: {
    /** Reads a stream's header, and gives its block size in units of 100 kB. */
    header(bits: BitReader): number;
    /** Decodes one block. Gives the running checksum, or null at the stream's end. */
    decompress(
      bits: BitReader,
      write: (byte: number) => void,
      work: Int32Array,
      size: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
