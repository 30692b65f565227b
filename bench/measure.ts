export interface Figure {
  name: string;
  measured: string;
  /** Absent for a figure that is given for information. */
  target?: { text: string; met: boolean };
}

export async function timed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Nearest rank. */
export function percentile(values: readonly number[], share: number): number {
  const value = [...values].sort((a, b) => a - b)[Math.max(Math.ceil(share * values.length) - 1, 0)];
  if (value === undefined) throw new Error("Nothing was measured.");
  return value;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 20 ? 1 : 0)} ms`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;
}

export function ratioFigure(name: string, ours: number, baseline: { name: string; ms: number }, most: number): Figure {
  const ratio = ours / baseline.ms;
  return {
    name,
    measured: `${duration(ours)}, ${ratio.toFixed(2)}x ${baseline.name} (${duration(baseline.ms)})`,
    target: { text: `at most ${most}x`, met: ratio <= most },
  };
}

export function latencyFigure(name: string, times: readonly number[], limitMs: number): Figure {
  const p95 = percentile(times, 0.95);
  return {
    name,
    measured: `p95 ${duration(p95)}, median ${duration(median(times))}, slowest ${duration(percentile(times, 1))} of ${times.length}`,
    target: { text: `p95 under ${duration(limitMs)}`, met: p95 < limitMs },
  };
}

export function tableRow({ name, measured, target }: Figure): string {
  return `| ${name} | ${measured} | ${target ? `${target.text}: ${target.met ? "met" : "**missed**"}` : ""} |`;
}
