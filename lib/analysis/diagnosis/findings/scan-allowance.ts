import type { LogSource } from "../../../model/logs";

/** The most important findings get their scan, however long the logs. */
const ALWAYS = 6;
/** What the rest may scan between them, in lines rather than seconds, so that the result is the same on any machine. */
const FURTHER_LINES = 1_000_000;
/** A query costs about as much as this many lines before it reads any. */
const QUERY_LINES = 25_000;

/** Bounds the log scans that findings' context adds to indexing. Ask in order of importance. */
export class ScanAllowance {
  private free = ALWAYS;
  private linesLeft = FURTHER_LINES;

  admits(sources: readonly Pick<LogSource, "lines">[]): boolean {
    if (sources.length === 0 || this.free-- > 0) return true;
    const cost = sources.reduce((sum, { lines }) => sum + lines, QUERY_LINES);
    if (cost > this.linesLeft) return false;
    this.linesLeft -= cost;
    return true;
  }
}
