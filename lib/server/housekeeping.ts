import { abandonUpload, removeArchive } from "./archives/removal";
import { expiryFromNow } from "./catalogue/archives";
import { dropAllLeases } from "./catalogue/leases";
import type { Catalogue } from "./catalogue/schema";
import { queueRenewals } from "./jobs/renewals";
import type { Services } from "./services";
import { collectGarbage, stateOfIndex } from "./storage/garbage";
import type { Stores } from "./stores";

const EVERY_MS = 15_000;
/** A plain POST cannot be resumed. One that has stored nothing for this long lost its server. */
const SILENT_POST_MS = 15 * 60_000;
const HOUR_MS = 3_600_000;

/** For a process that is alone with its catalogue: whatever was under way when it last ended is dead. */
export async function recoverAfterRestart({ catalogue, store }: Stores): Promise<void> {
  await dropAllLeases(catalogue);
  await abandonSilentUploads(catalogue, { resumable: 0, silentSince: Number.MAX_SAFE_INTEGER });
  await collectGarbage(catalogue, store, Number.MAX_SAFE_INTEGER);
}

async function abandonSilentUploads(
  catalogue: Catalogue,
  { resumable, silentSince }: { resumable: 0 | 1; silentSince: number },
): Promise<void> {
  const silent = await catalogue
    .selectFrom("uploads")
    .select("id")
    .where("complete", "=", 0)
    .where("resumable", "=", resumable)
    .where("updated_at", "<", silentSince)
    .execute();
  for (const { id } of silent) await abandonUpload(catalogue, id);
}

/** Work that no request asks for. Every server does all of it; each step is safe to do twice. */
export class Housekeeper {
  private timer: NodeJS.Timeout | null = null;
  private round: Promise<void> | null = null;

  constructor(private readonly services: Services) {}

  async start(): Promise<void> {
    await this.applyRetentionSetting();
    await this.tidy();
    this.timer = setInterval(() => {
      this.round ??= this.tidy().finally(() => {
        this.round = null;
      });
    }, EVERY_MS).unref();
  }

  async stop(): Promise<void> {
    if (this.timer) clearInterval(this.timer);
    await this.round;
  }

  async tidy(): Promise<void> {
    const { catalogue, store, settings, sessions, spareRoom, log } = this.services;
    const now = Date.now();
    const steps = [
      () => queueRenewals(this.services),
      () => this.expireArchives(),
      () => abandonSilentUploads(catalogue, { resumable: 0, silentSince: now - SILENT_POST_MS }),
      () => abandonSilentUploads(catalogue, { resumable: 1, silentSince: now - settings.uploadExpiryHours * HOUR_MS }),
      () => sessions.forgetExpired(),
      () => collectGarbage(catalogue, store),
      () => store.pruneCache(async (key) => (await stateOfIndex(catalogue, key)) !== null),
      async () => spareRoom?.keep(),
    ];
    for (const step of steps) await step().catch((error: unknown) => log.warn({ error }, "housekeeping put off"));
  }

  /** No archive goes before the date that was shown: older ones get the full time when retention is first set. */
  private async applyRetentionSetting(): Promise<void> {
    const { catalogue, settings } = this.services;
    await catalogue
      .updateTable("archives")
      .set({ expires_at: expiryFromNow(settings.retentionDays) })
      .where("expires_at", settings.retentionDays === null ? "is not" : "is", null)
      .execute();
  }

  private async expireArchives(): Promise<void> {
    const { catalogue, settings } = this.services;
    if (settings.retentionDays === null) return;
    const expired = await catalogue.selectFrom("archives").selectAll().where("expires_at", "<", Date.now()).execute();
    for (const archive of expired) await removeArchive(this.services, archive, "retention", "expire");
  }
}
