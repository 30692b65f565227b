import { setTimeout as sleep } from "node:timers/promises";
import { formatTime } from "../lib/model/time";
import type { LaneRow, TimelineSummary } from "../lib/model/timeline";
import { Random } from "./generate/random";
import { type Figure, latencyFigure, timed } from "./measure";
import type { Query, Server } from "./server";

type Requests = Record<string, () => Promise<unknown>>;

const REQUESTS_EACH = 100;
const READERS = 20;
/** A reader is a person: they look at an answer before asking for the next. */
const READER_PAUSE_MS = 1000;
const ROWS_ON_SCREEN = 40;

/** What the three main views ask for, with a new range and filter each time. */
async function viewRequests(server: Server, id: string): Promise<Requests> {
  const random = new Random(1);
  const get = <Body>(path: string, query?: Query): Promise<Body> => server.get<Body>(`/archives/${id}${path}`, query);
  const { bounds } = await get<TimelineSummary>("/timeline/summary");
  const { rows } = await get<{ rows: LaneRow[] }>("/timeline/lanes");
  const pods = await get<{ resources: { node: string; namespace: string }[] }>("/resources", {
    kind: "Pod",
    limit: 2000,
  });
  if (!bounds) throw new Error("The archive has no timeline.");
  const range = (): Query => {
    // From ten seconds to three hours, within the last three.
    const length = 1e7 * 1080 ** random.fraction();
    const to = bounds.to - random.fraction() * (1.08e10 - length);
    return { from: formatTime(Math.round(to - length)), to: formatTime(Math.round(to)) };
  };
  const filter = (): Query => {
    const { node, namespace } = random.pick(pods.resources);
    return random.pick<Query>([{}, { node }, { namespace }]);
  };
  return {
    "Timeline window": () => {
      const first = random.below(Math.max(rows.length - ROWS_ON_SCREEN, 1));
      return get("/timeline/window", {
        ...range(),
        row: rows.slice(first, first + ROWS_ON_SCREEN).map((row) => row.id),
      });
    },
    "Timeline table": () => get("/timeline", { ...range(), ...filter(), limit: 200 }),
    "Log page": () => get("/logs", { ...range(), ...filter() }),
    "Resource table": () =>
      get("/resources", {
        kind: random.pick(["Pod", "Event", "Node"]),
        sort: random.pick(["name", "created"]),
        ...filter(),
      }),
  };
}

export async function benchViews(server: Server, id: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, send] of Object.entries(await viewRequests(server, id))) {
    const times: number[] = [];
    for (let count = 0; count < REQUESTS_EACH; count++) times.push(await timed(send));
    figures.push(latencyFigure(name, times, 150));
  }
  return figures;
}

export async function benchReaders(server: Server, id: string, otherArchive: string): Promise<Figure> {
  const requests = Object.values(await viewRequests(server, id));
  const times: number[] = [];
  let errors = 0;
  let indexing = true;
  const read = async (_: unknown, reader: number): Promise<void> => {
    await sleep((reader * READER_PAUSE_MS) / READERS);
    for (let turn = reader; indexing; turn++) {
      times.push(await timed(() => requests[turn % requests.length]?.().catch(() => errors++)));
      await sleep(READER_PAUSE_MS);
    }
  };
  const readers = Array.from({ length: READERS }, read);
  await server.index(otherArchive).finally(() => {
    indexing = false;
  });
  await Promise.all(readers);
  const { name, measured, target } = latencyFigure(`${READERS} readers while an archive is indexing`, times, 1000);
  return {
    name,
    measured: `${measured}; ${errors} errors`,
    target: { text: `no errors, ${target?.text}`, met: errors === 0 && target?.met === true },
  };
}
