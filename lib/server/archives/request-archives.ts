import type { User } from "../../model/api";
import { INDEX_FORMAT } from "../../model/manifest";
import { ApiError } from "../api-error";
import { viewableArchive } from "../auth/access";
import { servedRevision } from "../catalogue/archives";
import type { ArchiveRow } from "../catalogue/schema";
import { isDiskFull } from "../disk-full";
import { ensureDigest } from "../marks/digest";
import { findingWithId } from "../marks/finding-history";
import { withTodaysIds } from "../marks/moved-ids";
import { notesOf } from "../marks/notes";
import { verdictsOf } from "../marks/verdicts";
import type { OpenArchive } from "../route";
import type { Services } from "../services";
import { describeArchive } from "./details";

/** The archives that one request touches. It is a handler's only way to one, and it always checks access. */
export class RequestArchives {
  readonly found: ArchiveRow[] = [];
  readonly opened: ArchiveRow[] = [];
  private readonly releases: (() => void)[] = [];
  private ended = false;

  constructor(
    private readonly services: Services,
    private readonly user: User,
  ) {}

  async find(id: string): Promise<ArchiveRow> {
    const known = this.found.find((row) => row.id === id);
    const row = known ?? (await viewableArchive(this.services.catalogue, this.user, id));
    if (!known) this.found.push(row);
    return row;
  }

  async open(id: string): Promise<OpenArchive> {
    const { catalogue, indexes, accessLog } = this.services;
    const row = await this.find(id);
    const { index, release } = await indexes.hold(id, servedRevision(row) ?? refuse(row));
    // A comparison can be refused over one archive while the other is still being fetched.
    if (this.ended) release();
    else this.releases.push(release);
    if (!this.opened.some((other) => other.id === id)) this.opened.push(row);
    await accessLog.recordVisit(this.user.login, row).catch((error: unknown) => {
      if (!isDiskFull(error)) throw error;
      this.services.log.warn(
        { user: this.user.login, archive: id },
        "archive opened; the disk is too full for the access log",
      );
    });
    await ensureDigest(catalogue, id, row.revision as string, index);
    return {
      archive: await describeArchive(catalogue, row, this.user),
      index,
      notes: () => notesOf(catalogue, id, this.user, async () => index),
      verdicts: async () => (await verdictsOf(catalogue, id)).verdicts,
      finding: (findingId) => findingWithId(catalogue, id, index, findingId),
      withTodaysIds: (filter) => withTodaysIds(catalogue, id, filter),
    };
  }

  release(): void {
    this.ended = true;
    for (const release of this.releases.splice(0)) release();
  }
}

function refuse({ name, state, error, index_format }: ArchiveRow): never {
  if (state === "failed") throw new ApiError(409, "archive_failed", `"${name}" could not be indexed. ${error}`);
  if (state === "ready" && (index_format ?? 0) > INDEX_FORMAT) {
    const message = `"${name}" was indexed by a newer Gatherline. Upgrade this server, or have it indexed again with retry.`;
    throw new ApiError(409, "archive_too_new", message);
  }
  throw new ApiError(409, "archive_indexing", `"${name}" is still indexing. Try again when its state is "ready".`);
}
