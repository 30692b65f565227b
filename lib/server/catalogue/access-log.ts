import type { AccessAction, AccessLog } from "../../model/api";
import { type Catalogue, isoTime } from "./schema";

/** A page makes many requests; a reader who stays this long is recorded again. */
const VISIT_MS = 30 * 60_000;

interface Named {
  id: string;
  name: string;
}

/** Who did what to which archive. Entries outlive the archive. */
export class AccessRecorder {
  private readonly visits = new Map<string, number>();

  constructor(private readonly catalogue: Catalogue) {}

  /** Pass a transaction to record a change together with the change. */
  async record(
    login: string,
    action: AccessAction,
    archive: Named,
    detail: string | null = null,
    catalogue: Catalogue = this.catalogue,
  ): Promise<void> {
    await catalogue
      .insertInto("access_log")
      .values({ time: Date.now(), login, action, archive_id: archive.id, archive_name: archive.name, detail })
      .execute();
  }

  async recordVisit(login: string, archive: Named): Promise<void> {
    const now = Date.now();
    for (const [visit, since] of this.visits) {
      if (now - since < VISIT_MS) break;
      this.visits.delete(visit);
    }
    const visit = `${archive.id} ${login}`;
    if (this.visits.has(visit)) return;
    this.visits.set(visit, now);
    try {
      await this.record(login, "open", archive);
    } catch (error) {
      this.visits.delete(visit);
      throw error;
    }
  }

  /** Newest first. */
  async read({ archiveId, limit, cursor }: { archiveId?: string; limit: number; cursor?: number }): Promise<AccessLog> {
    let query = this.catalogue.selectFrom("access_log").selectAll().orderBy("id", "desc");
    if (archiveId !== undefined) query = query.where("archive_id", "=", archiveId);
    if (cursor !== undefined) query = query.where("id", "<=", cursor);
    const rows = await query.limit(limit + 1).execute();
    const entries = rows.slice(0, limit).map((row) => ({
      time: isoTime(row.time),
      user: row.login,
      action: row.action,
      archiveId: row.archive_id,
      archiveName: row.archive_name,
      detail: row.detail,
    }));
    return { entries, next: rows[limit]?.id.toString() ?? null };
  }
}
