import { afterAll, beforeAll } from "vitest";
import { indexFiles, type TestIndex } from "../../../indexer/testing/index-files";
import { parseTime, SECOND } from "../../../model/time";
import type { DetailedItem } from "../../../model/timeline";
import type { Files, Scenario } from "../../../scenario";
import { listItems } from "../../../store/timeline/items";
import { openTimeline, type Timeline } from "../../../store/timeline/timeline-index";

export interface Indexed {
  timeline: Timeline;
  items: DetailedItem[];
  /** The items of one object's track as [label, tone, start, end], with times in the scenario's seconds. */
  track(name: string, track: string): [string, string, number, number | null][];
  find(name: string, label: string): DetailedItem;
}

/** Indexes a scenario once for the tests of a file. The fields are set when they run. */
export function indexed(cluster: Scenario, files: () => Files = () => cluster.mustGather()): Indexed {
  const seconds = (time: string): number => (parseTime(time)! - cluster.clock.micros(0)) / SECOND;
  const result = {
    track: (name, track) =>
      result.items
        .filter((item) => item.object.name === name && item.track === track)
        .map(({ label, tone, start, end }) => [label, tone, seconds(start), end === null ? null : seconds(end)]),
    find: (name, label) => result.items.find((item) => item.object.name === name && item.label === label)!,
  } as Indexed;
  let built: TestIndex | undefined;
  beforeAll(async () => {
    built = await indexFiles(files());
    result.timeline = await openTimeline(built.index);
    result.items = (await listItems(result.timeline, { limit: 100_000 })).items;
  });
  afterAll(() => built?.dispose());
  return result;
}
