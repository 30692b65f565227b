// Every decision on who may see or manage an archive is made here.
import type { ArchiveAccess, User } from "../../model/api";
import { conflict, forbidden, notFound } from "../api-error";
import { findArchive } from "../catalogue/archives";
import type { ArchiveRow, Catalogue } from "../catalogue/schema";
import type { Settings } from "../settings";
import { isNamed, signInMethod } from "./users";

type Owned = Pick<ArchiveRow, "owner_id">;

export function canManage(user: User, thing: Owned): boolean {
  return user.admin || thing.owner_id === user.id;
}

export function canView(user: User, archive: Owned & Pick<ArchiveRow, "access">): boolean {
  if (canManage(user, archive)) return true;
  const { visibility, users, groups }: ArchiveAccess = JSON.parse(archive.access);
  return visibility === "team" || isNamed(user, users) || groups.some((group) => user.groups.includes(group));
}

/** A stranger gets the same answer for a restricted archive as for none, and so learns nothing of it. */
export async function viewableArchive(catalogue: Catalogue, user: User, id: string): Promise<ArchiveRow> {
  const archive = id.includes("\0") ? undefined : await findArchive(catalogue, id);
  if (archive && canView(user, archive)) return archive;
  throw notFound(
    "There is no such archive, or it is not shared with you. Check the link, or ask whoever sent it for access.",
  );
}

/** The value of an archive's `access` column. A restriction that could not be enforced is refused. */
export function storedAccess(settings: Settings, access: ArchiveAccess): string {
  if (access.visibility === "restricted" && signInMethod(settings) !== "oidc") {
    throw conflict("This server cannot tell its users apart, so it cannot restrict. Set up GATHERLINE_OIDC_ISSUER.");
  }
  return JSON.stringify(access);
}

/** `action` completes "Only the uploader or an admin may …". */
export function requireManager(user: User, thing: Owned, action: string): void {
  if (!canManage(user, thing)) throw forbidden(`Only the uploader or an admin may ${action}. Ask one of them.`);
}
