import { InputError } from "../model/errors";
import type { ForeignFormat } from "./formats";

const REPACK = "Unpack it, and send the folder or a tar.gz, tar.xz or zip of it without a password.";
const WHAT_TO_SEND =
  "Send a must-gather or another support archive (tar, tar.gz, tar.xz, tar.bz2, tar.zst or zip), its folder, or log and YAML files.";

export function unreadableReason(what: string, advice = REPACK): string {
  return `The file is ${what}, which Gatherline cannot open. ${advice}`;
}

export function refuseFormat(name: string, { what, archive, advice = REPACK }: ForeignFormat): InputError {
  return archive
    ? new InputError("unsupported_format", `${name} is ${what}, which Gatherline cannot open. ${advice}`)
    : new InputError("not_an_archive", `${name} is ${what}, not a support archive. ${WHAT_TO_SEND}`);
}

export function refuseDamaged(name: string, damage: string): InputError {
  return new InputError(
    "not_an_archive",
    `${name} ${damage}, and nothing in it could be read. Download or pack it again, and send that.`,
  );
}

export function refuseEmpty(name: string, state: string): InputError {
  return new InputError("nothing_collected", `${name} ${state}. ${WHAT_TO_SEND}`);
}
