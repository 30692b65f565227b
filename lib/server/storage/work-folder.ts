import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import Sqlite from "libsql";
import { errorCode } from "../log";
import { SettingsError } from "../settings";
import { removeTree } from "./files";

/** One process's own folder for unfinished indexes and cached ones. It is emptied at start and at exit. */
export interface WorkFolder {
  dir: string;
  release(): Promise<void>;
}

/** `alone`: no other process may use the data folder, as with a SQLite catalogue. */
export async function claimWorkFolder(dataDir: string, alone: boolean): Promise<WorkFolder> {
  const root = join(dataDir, "work");
  try {
    // Originals are unmasked, so other users of the machine are kept out.
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await mkdir(root, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new SettingsError(`Cannot write to ${dataDir} (${errorCode(error)}). Choose another folder with --data.`);
  }
  for (const name of await readdir(root)) {
    if (/^\d+$/.test(name)) await (await tryClaim(root, name))?.release();
  }
  for (let slot = 0; ; slot++) {
    const folder = await tryClaim(root, String(slot));
    if (folder) return folder;
    if (alone) {
      throw new SettingsError(`Another Gatherline is using ${dataDir}. Stop it, or choose another folder with --data.`);
    }
  }
}

/** Node has no file locks, but SQLite does, and the system lifts them however the process ends. */
async function tryClaim(root: string, name: string): Promise<WorkFolder | null> {
  const lock = new Sqlite(join(root, `${name}.lock`));
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (errorCode(error) === "SQLITE_BUSY") return null;
    throw error;
  }
  const dir = join(root, name);
  await removeTree(dir);
  await mkdir(dir);
  return {
    dir,
    async release(): Promise<void> {
      await removeTree(dir);
      lock.exec("ROLLBACK");
      lock.close();
    },
  };
}
