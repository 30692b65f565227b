import { join } from "node:path";
import { stableId } from "../../model/ids";
import type { ClusterEvent } from "../../model/resources";
import type { Micros } from "../../model/time";
import { EVENT_COLUMNS, eventRow } from "../../store/events/table";
import { StagedRows } from "../../store/table-writer";

const SPOOL_COLUMNS = {
  ...EVENT_COLUMNS,
  /** Numbers the copies. */
  copy: "INTEGER",
  /** A hash of the path. */
  file: "BIGINT",
  /** From a table that `oc` printed, which gives an event no identity. */
  printed: "BOOLEAN",
} as const;

/** Every copy of every event. They wait on disk to be merged, since a large archive holds half a million. */
export class EventSpool {
  readonly rows: StagedRows;
  /** The files that hold events, by path. */
  readonly files = new Map<string, { id: number; newest: Micros | null }>();
  private copies = 0;

  constructor(scratchDir: string) {
    this.rows = new StagedRows(join(scratchDir, "events.rows"), SPOOL_COLUMNS);
  }

  add(events: readonly ClusterEvent[], { printed }: { printed: boolean }): void {
    for (const event of events) {
      const { path } = event.origin;
      const file = this.files.get(path) ?? { id: stableId(path), newest: null };
      this.files.set(path, file);
      if (event.last !== null) file.newest = Math.max(file.newest ?? event.last, event.last);
      this.rows.add([...eventRow(event), this.copies++, file.id, printed]);
    }
  }
}
