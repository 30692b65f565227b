import type { ArchiveIndex } from "./archive-index";

/** For each open index, the latest answers to one kind of question. Later pages ask what the first one did. */
export class Recent<Value> {
  private readonly byIndex = new WeakMap<ArchiveIndex, Map<string, Value>>();

  constructor(private readonly most: number) {}

  get(index: ArchiveIndex, question: unknown): Value | undefined {
    return this.byIndex.get(index)?.get(JSON.stringify(question));
  }

  set(index: ArchiveIndex, question: unknown, value: Value): void {
    const values = this.byIndex.get(index) ?? new Map<string, Value>();
    this.byIndex.set(index, values.set(JSON.stringify(question), value));
    const [oldest] = values.keys();
    if (oldest !== undefined && values.size > this.most) values.delete(oldest);
  }
}
