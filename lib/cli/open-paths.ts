import { existsSync } from "node:fs";
import { InputError } from "../model/errors";
import { isUrl } from "../server/archives/download";
import { importUrl } from "../server/archives/import";
import { openLocalPath } from "../server/archives/local-paths";
import { LOCAL_USER } from "../server/auth/users";
import type { Services } from "../server/services";

export function checkPathsExist(paths: readonly string[]): void {
  const absent = paths.find((path) => !isUrl(path) && !existsSync(path));
  if (absent !== undefined) throw new InputError("not_an_archive", `There is no file or folder at ${absent}.`);
}

/** Gives the archive's id. The operator has named a URL's host by giving it; a redirect must lead to a listed one. */
export async function openPathOrUrl(services: Services, path: string): Promise<string> {
  if (!isUrl(path)) return openLocalPath(services, path);
  const hosts = [...services.settings.importHosts, ...(URL.canParse(path) ? [new URL(path).host] : [])];
  return (await importUrl(services, LOCAL_USER, { url: path, hosts, target: {} })).id;
}
