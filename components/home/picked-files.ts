import { bundleFiles } from "@/lib/model/bundle-files";
import { byText } from "@/lib/model/collections";

/** A file that the user chose, with its path below the dropped folder. */
export interface PickedFile {
  path: string;
  content: File;
}

export function pickedFrom(files: Iterable<File>): PickedFile[] {
  return [...files].map((content) => ({ path: content.webkitRelativePath || content.name, content }));
}

/** Call it within the drop event: the browser empties the transfer afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<PickedFile[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (entries.length === 0) return pickedFrom(transfer.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  const path = entry.fullPath.replace(/^\//, "");
  const read = <Value>(call: (done: (value: Value) => void, fail: (error: Error) => void) => void): Promise<Value> =>
    new Promise((resolve, reject) =>
      call(resolve, (error) => reject(new Error(`${path} cannot be read: ${error.message}`))),
    );
  if (entry.isFile)
    return [{ path, content: await read<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // A folder is listed in batches, of 100 in Chromium.
  for (;;) {
    const batch = await read<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/** What is sent for one drop. */
export interface Parcel {
  name: string;
  filename: string;
  content: Blob;
  /** The same whenever the same files are chosen again, so that an upload can continue after a reload. */
  fingerprint: string;
}

export function parcelOf(files: readonly PickedFile[]): Parcel {
  const sorted = files.toSorted((a, b) => byText(a.path, b.path));
  const [first] = sorted;
  if (!first) throw new Error("There are no files in what you chose.");
  const fingerprint = digest(
    sorted.map(({ path, content }) => `${path}\n${content.size}\n${content.lastModified}`).join("\n"),
  );
  if (sorted.length === 1 && !first.path.includes("/")) {
    return { name: first.path, filename: first.path, content: first.content, fingerprint };
  }
  const [top, ...others] = new Set(sorted.map(({ path }) => path.split("/")[0]));
  const name = others.length === 0 ? `${top}` : `${top} and ${others.length} more`;
  return { name, filename: `${name}.tar`, content: bundleFiles(sorted), fingerprint };
}

/** Two 32-bit FNV-style hashes: SubtleCrypto is absent over plain HTTP. */
function digest(text: string): string {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    a = Math.imul(a ^ text.charCodeAt(index), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(index), 0x5bd1e995) ^ (b >>> 15);
  }
  return `${(a >>> 0).toString(16)}-${(b >>> 0).toString(16)}-${text.length}`;
}

export type OnFiles = (files: Promise<PickedFile[]>) => void;
