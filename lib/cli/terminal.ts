import { visible, visibleLine } from "../model/format";
import type { IndexProgress } from "../model/manifest";

/** Text from an archive, with no control character left that could steer a terminal. Line breaks stay. */
export const printable: (text: string) => string = visible;

/** One line on stderr that rewrites itself. In a pipe or a file it is one line per phase. */
export class ProgressLine {
  private phase = "";

  constructor(private readonly label: string) {}

  show({ phase, files, unpackedBytes }: IndexProgress): void {
    if (process.stderr.isTTY) {
      const text = `${phase} ${visibleLine(this.label)}: ${files} files, ${Math.round(unpackedBytes / 1e6)} MB`;
      process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
    } else if (phase !== this.phase) {
      process.stderr.write(`${phase} ${visibleLine(this.label)}\n`);
    }
    this.phase = phase;
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
