import type { SourceList } from "../../model/api/explore";
import { byText } from "../../model/collections";
import type { LogSource, SourceKind } from "../../model/logs";
import { formatTimeOrNull } from "../../model/time";
import type { ArchiveIndex } from "../archive-index";
import { matchingSources, type SourceFilter } from "./filter";

/** The sources that pass a filter and whose names hold all the words of `search`. */
export function listSources(index: ArchiveIndex, filter: SourceFilter, search: string, limit: number): SourceList {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = matchingSources(index, filter).filter((source) => {
    if (source.lines === 0 || words.length === 0) return source.lines > 0;
    const names = [source.path, source.node, source.namespace, source.pod, source.container, source.unit, source.kind];
    const haystack = names.join(" ").toLowerCase();
    return words.every((word) => haystack.includes(word));
  });
  const kinds = new Map<SourceKind, number>();
  for (const { kind } of found) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  return {
    total: found.length,
    kinds: [...kinds].map(([kind, sources]) => ({ kind, sources })),
    sources: found
      .sort((a, b) => rank(a) - rank(b) || byText(a.path, b.path) || a.firstLine - b.firstLine)
      .slice(0, limit)
      .map(({ id, kind, node, namespace, pod, container, unit, path, excerpt, run, first, last, lines, errors }) => ({
        ...{ id, kind, node, namespace, pod, container, unit, path, excerpt, run, lines, errors },
        first: formatTimeOrNull(first),
        last: formatTimeOrNull(last),
      })),
  };
}

/** Journals are few, and would be lost among the containers. */
function rank({ kind }: LogSource): number {
  return kind === "journal" ? 0 : kind === "text" ? 2 : 1;
}
