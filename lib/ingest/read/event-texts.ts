import type { ClusterEvent } from "../../model/resources";

/** Messages can all differ, so the pool starts afresh rather than grow with them. */
const MOST_TEXTS = 50_000;

/** Events repeat a few texts, and each arrives from its thread with copies of its own. This keeps one of each. */
export class EventTexts {
  private readonly pool = new Map<string, string>();

  share(event: ClusterEvent): void {
    const { origin, object } = event;
    origin.path = this.one(origin.path);
    origin.text = this.one(origin.text);
    event.stored.path = origin.path;
    event.message = this.one(event.message);
    event.namespace &&= this.one(event.namespace);
    event.container &&= this.one(event.container);
    event.node &&= this.one(event.node);
    event.reporter &&= this.one(event.reporter);
    event.type &&= this.one(event.type);
    event.reason &&= this.one(event.reason);
    if (!object) return;
    object.kind = this.one(object.kind);
    object.name = this.one(object.name);
    object.namespace &&= this.one(object.namespace);
  }

  private one(text: string): string {
    const known = this.pool.get(text);
    if (known !== undefined) return known;
    if (this.pool.size >= MOST_TEXTS) this.pool.clear();
    this.pool.set(text, text);
    return text;
  }
}
