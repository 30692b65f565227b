import { ByteStream, type Chunks } from "./byte-stream";
import { compressionOf, HEAD_BYTES, isTar, isZip } from "./formats";

// The pieces that `split` or 7-Zip cut an archive into: `g.tar.gz.aa`, `g.tar.00`, `g.zip.001`, `g.tgz.part-1`.

const PIECE =
  /^(?<stem>.*\.(?:tar|tgz|zip|tar\.(?:gz|xz|bz2|zst)))[._-]?(?:part[._-]?)?(?<suffix>[a-d][a-z]|\d{1,4})$/i;

export interface Piece {
  path: string;
  reopen(): Chunks;
}

/** Pieces that follow one another. `whole` says that the first of them is an archive's start. */
export interface Run<Item> {
  stem: string;
  pieces: [Item, ...Item[]];
  whole: boolean;
}

export function isPiece(path: string): boolean {
  return PIECE.test(path) && !/\.tar\.bz2?$/i.test(path);
}

function placeOf(path: string): { stem: string; number: number; counted: boolean } {
  const { stem = "", suffix = "" } = PIECE.exec(path)?.groups ?? {};
  const [first = 0, second = 0] = [...suffix.toLowerCase()].map((letter) => letter.charCodeAt(0) - 0x61);
  const number = /^\d/.test(suffix) ? Number(suffix) : first * 26 + second;
  return { stem, number, counted: /^[1-9]\d?$/.test(suffix) };
}

async function opensArchive({ reopen }: Piece): Promise<boolean> {
  const bytes = new ByteStream(reopen());
  const head = await bytes.peek(HEAD_BYTES).finally(() => bytes.return());
  return compressionOf(head) !== null || isTar(head) || isZip(head);
}

/** A gap ends a run. So does a new archive among `.1`, `.2`, since downloads of one name are numbered that way too. */
export async function runsOf<Item extends Piece>(pieces: readonly Item[]): Promise<Run<Item>[]> {
  const placed = pieces.map((piece) => ({ piece, ...placeOf(piece.path) }));
  placed.sort((a, b) => (a.stem === b.stem ? a.number - b.number : a.stem < b.stem ? -1 : 1));
  const runs: Run<Item>[] = [];
  for (const [at, { piece, stem, number, counted }] of placed.entries()) {
    const [before, run] = [placed[at - 1], runs.at(-1)];
    const opens = await opensArchive(piece);
    const follows = before?.stem === stem && before.number === number - 1;
    const isAnother = counted && opens && (run?.pieces.length === 1 || number < 10);
    if (run && follows && !isAnother) run.pieces.push(piece);
    else runs.push({ stem, pieces: [piece], whole: opens });
  }
  return runs;
}

export async function* joined(parts: readonly (() => Chunks)[]): AsyncGenerator<Buffer> {
  for (const part of parts) yield* part();
}
