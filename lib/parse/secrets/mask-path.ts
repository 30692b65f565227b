import { stableId } from "../../model/ids";
import { findSecrets } from "./find-secrets";
import { applySpans, MASK, mergeSpans } from "./scan";

/** A file may be named after a token. A number made from the name keeps two such files apart. */
export function maskPath(path: string): string {
  if (findSecrets(path).spans.length === 0) return path;
  return path
    .split("/")
    .map((name) => {
      const spans = mergeSpans(findSecrets(name).spans);
      return spans.length === 0
        ? name
        : applySpans(name, spans).replace(MASK, `${MASK}-${stableId(name).toString(16)}`);
    })
    .join("/");
}
