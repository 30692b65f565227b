import type { LogSource } from "../../model/logs";
import type { Duration, Micros } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import type { LineRef } from "../../store/logs/log-rows";
import { LineFlag, NO_TIME } from "../../store/tables";

/** The lines of one template in one component of one archive, and the first of them. */
export interface TemplateCount extends LineRef {
  /** A position among the paired components. */
  component: number;
  template: number;
  count: number;
  level: number;
  /** From its first to its last line, in the log where that is longest. */
  span: Duration;
  last: Micros | null;
  /** Where the first line's message starts. */
  head: number;
}

/** Reads no text. Continuation lines belong to the entry before them, and template 0 has no words. */
export function countTemplates(
  index: ArchiveIndex,
  componentOfSource: ReadonlyMap<number, number>,
): Promise<TemplateCount[]> {
  const ids = [...componentOfSource.keys()];
  const sources = ids.map((id) => index.sourceById.get(id) as LogSource);
  return index.database.all<TemplateCount>(
    `SELECT component, template, sum(count)::BIGINT AS count, max(level) AS level, max(span) AS span,
       max(last) AS last,
       min(source) AS source, arg_min(line, source) AS line, arg_min(head, source) AS head
     FROM (
       SELECT source, template, count(*) AS count, max(level) AS level, min(line) AS line, arg_min(head, line) AS head,
         max(nullif(time, ${NO_TIME})) AS last, coalesce(last - min(nullif(time, ${NO_TIME})), 0) AS span
       FROM ${index.logRows(sources)} WHERE flags & ${LineFlag.continuation} = 0 AND template <> 0 GROUP BY ALL)
     JOIN (SELECT unnest(string_split($sources, ','))::BIGINT AS source,
         unnest(string_split($components, ','))::INTEGER AS component) USING (source)
     GROUP BY ALL ORDER BY component, template`,
    { sources: ids.join(), components: [...componentOfSource.values()].join() },
  );
}
