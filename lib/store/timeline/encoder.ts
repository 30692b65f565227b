import type { ObjectRef } from "../../model/contract";
import { stableId } from "../../model/ids";
import { EVENTS_TRACK, laneId, TONES } from "../../model/timeline";
import type { Cell } from "../table-writer";
import {
  columnsIn,
  type Draft,
  ITEM_BYTES,
  type ItemColumns,
  NARROW_COLUMNS,
  NO_NODE,
  type StoredLane,
  type TimelineCatalogue,
  WIDE_COLUMNS,
} from "./files";

const COLUMN_NAMES = [...WIDE_COLUMNS, ...NARROW_COLUMNS];
const ID_LIMIT = 2 ** 48;
const MOST_COUNT = 2 ** 31 - 1;

/** Numbers its values in the order in which it first meets their keys. */
class Dictionary<Value> {
  readonly values: Value[] = [];
  private readonly positions = new Map<string, number>();

  positionOf(key: string, make: () => Value): number {
    let position = this.positions.get(key);
    if (position === undefined) {
      position = this.values.push(make()) - 1;
      this.positions.set(key, position);
    }
    return position;
  }
}

interface KnownLane extends ObjectRef {
  position: number;
  hash: number;
}

/** Takes items one at a time, passing their texts on and keeping only their numbers. */
export class TimelineEncoder {
  private readonly lanes: StoredLane[] = [];
  /** By the object's name: building a lane's id for every item would cost more than all the rest. */
  private readonly lanesByName = new Map<string, KnownLane[]>();
  private readonly tracks = new Dictionary<TimelineCatalogue["tracks"][number]>();
  private readonly labels = new Dictionary<string>();
  private readonly nodes = new Dictionary<string>();
  private readonly seen = new Set<number>();
  private columns = columnsIn(new ArrayBuffer(4096 * ITEM_BYTES));
  private items = 0;

  constructor(private readonly describeLane: (object: ObjectRef, node: string | null) => StoredLane) {}

  /** The rows of the table. */
  async *encode(batches: AsyncIterable<Iterable<Draft>>): AsyncGenerator<Iterable<Cell[]>> {
    for await (const drafts of batches) yield this.rowsOf(drafts);
  }

  private *rowsOf(drafts: Iterable<Draft>): Generator<Cell[]> {
    for (const draft of drafts) {
      const { object, node, track, label, start } = draft;
      const lane = this.laneOf(object, node);
      const id = (lane.hash + stableId(`${track}\n${start}\n${draft.key ?? ""}`)) % ID_LIMIT;
      // Events are distinct already, and by far the most.
      if (track !== EVENTS_TRACK) {
        if (this.seen.has(id)) continue;
        this.seen.add(id);
      }
      if (this.items === this.columns.id.length) this.grow();
      const row = this.items++;
      const { columns } = this;
      columns.id[row] = id;
      columns.start[row] = start;
      const end = draft.end === null ? null : Math.max(start, draft.end);
      columns.end[row] = end ?? Infinity;
      columns.row[row] = row;
      columns.lane[row] = lane.position;
      columns.track[row] = this.tracks.positionOf(track, () => ({ name: track, basis: draft.basis ?? null }));
      columns.label[row] = this.labels.positionOf(label, () => label);
      columns.node[row] = node === null ? NO_NODE : this.nodes.positionOf(node, () => node);
      columns.tone[row] = TONES.indexOf(draft.tone);
      columns.count[row] = Math.min(draft.count ?? 1, MOST_COUNT);
      yield [
        row,
        id.toString(36),
        Math.round(start),
        end && Math.round(end),
        object.kind,
        object.namespace,
        object.name,
        node,
        track,
        label,
        draft.tone,
        columns.count[row] as number,
        draft.summary,
        JSON.stringify(draft.evidence),
      ];
    }
  }

  /** Call once every item is encoded. */
  finish(): { columns: ItemColumns; names: Pick<TimelineCatalogue, "lanes" | "tracks" | "labels" | "nodes"> } {
    const { start, row } = this.columns;
    const order = row.slice(0, this.items).sort((a, b) => (start[a] as number) - (start[b] as number) || a - b);
    const columns = columnsIn(new ArrayBuffer(this.items * ITEM_BYTES));
    for (const name of COLUMN_NAMES) {
      const [from, to] = [this.columns[name], columns[name]];
      for (let item = 0; item < order.length; item++) to[item] = from[order[item] as number] as number;
    }
    const { lanes, tracks, labels, nodes } = this;
    return {
      columns,
      names: { lanes, tracks: tracks.values, labels: labels.values, nodes: nodes.values },
    };
  }

  private laneOf(object: ObjectRef, node: string | null): KnownLane {
    const { kind, namespace, name } = object;
    const namesakes = this.lanesByName.get(name) ?? [];
    const known = namesakes.find((other) => (other.namespace ?? "") === (namespace ?? "") && other.kind === kind);
    if (known) return known;
    const position = this.lanes.push(this.describeLane(object, node)) - 1;
    const lane = { kind, namespace, name, position, hash: stableId(laneId(object)) };
    namesakes.push(lane);
    this.lanesByName.set(name, namesakes);
    return lane;
  }

  private grow(): void {
    const larger = columnsIn(new ArrayBuffer(2 * this.items * ITEM_BYTES));
    for (const name of COLUMN_NAMES) larger[name].set(this.columns[name]);
    this.columns = larger;
  }
}
