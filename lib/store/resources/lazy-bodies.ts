import type { JsonObject } from "../../model/json";
import type { Origin, Resource } from "../../model/resources";

export type Reading = Pick<Resource, "body" | "origin">;

/** One that is parsed this often is kept, so that no loop over many objects parses them for ever. */
const MOST_PARSES = 3;

/** Parses objects when they are read, and keeps only the latest: a parsed one takes several times the room of its text. */
export class LazyBodies {
  private readonly forgetters: (() => void)[] = [];

  constructor(private readonly kept = 2000) {}

  lazily(resource: Resource, read: () => Reading): Resource {
    let reading: Reading | undefined;
    let parses = 0;
    const current = (): Reading => {
      if (reading) return reading;
      reading = read();
      if (++parses < MOST_PARSES) this.forgetters.push(() => (reading = undefined));
      if (this.forgetters.length > this.kept) this.forgetters.shift()?.();
      return reading;
    };
    return {
      ...resource,
      get body(): JsonObject {
        return current().body;
      },
      get origin(): Origin {
        return current().origin;
      },
    };
  }
}
