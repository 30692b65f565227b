import { textAt } from "./json";
import type { DataFile, Origin } from "./resources";
import { namesKind } from "./short-names";

/** A record that every object of a kind was asked for, in one namespace or (null) in all. `kind` may be a plural. */
export function listing(kind: string, namespace: string | null, origin: Origin): DataFile {
  return { kind: "listing", value: { kind, namespace }, origin, node: null, historic: false };
}

/** Where the upload lists all objects of this kind, so that one which it lacks did not exist. Null if it does not. */
export function listingOf(dataFiles: readonly DataFile[], kind: string, namespace: string | null): Origin | null {
  const found = dataFiles.find(
    (file) =>
      file.kind === "listing" &&
      !file.historic &&
      (textAt(file.value, "namespace") ?? namespace) === namespace &&
      namesKind(textAt(file.value, "kind") ?? "", kind),
  );
  return found?.origin ?? null;
}
