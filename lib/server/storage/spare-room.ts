import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";

const BYTES = 2 << 20;

/**
 * A file that is given up when the disk is full: even deleting an archive has to write to a SQLite catalogue. It outlasts
 * the process, since a restart on a full disk could not make another.
 */
export class SpareRoom {
  private readonly file: string;

  constructor(private readonly dir: string) {
    this.file = join(dir, "spare-room");
  }

  /** Waits for the disk to have plenty, so as not to take back what was just given up. */
  async keep(): Promise<void> {
    if (existsSync(this.file)) return;
    // Zeros would take no room on a file system that compresses.
    if ((await this.freeBytes()) > 4 * BYTES) await writeFile(this.file, randomBytes(BYTES));
  }

  giveUp(): Promise<void> {
    return rm(this.file, { force: true });
  }

  /** Opening the catalogue writes too. */
  async makeRoomToStart(): Promise<void> {
    if ((await this.freeBytes().catch(() => BYTES)) < BYTES / 2) await this.giveUp();
  }

  private async freeBytes(): Promise<number> {
    const { bavail, bsize } = await statfs(this.dir);
    return bavail * bsize;
  }
}
