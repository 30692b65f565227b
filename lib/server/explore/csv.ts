import type { ResourceRow } from "../../model/api/explore";
import { visible } from "../../model/format";

/** A spreadsheet runs a cell that starts like a formula, even within quotes or after blanks; an apostrophe stops that. */
export function csvCell(value: string | null | undefined): string {
  const text = value ?? "";
  const formula = /^[=+\-@＝＋－＠]/.test(text.trimStart()) || /^[\t\r\n]/.test(text);
  const safe = visible(formula ? `'${text}` : text);
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function csvLine(cells: readonly (string | number | null | undefined)[]): string {
  return `${cells.map((cell) => (typeof cell === "number" ? cell : csvCell(cell))).join(",")}\r\n`;
}

/** The byte order mark makes Excel read UTF-8. */
export async function* resourceCsv(
  headings: readonly string[],
  batches: AsyncIterable<ResourceRow[]>,
): AsyncGenerator<string> {
  yield `\ufeff${csvLine(["Kind", "Namespace", "Name", ...headings, "Created", "Labels"])}`;
  for await (const rows of batches) {
    yield rows
      .map(({ kind, namespace, name, columns, created, labels }) => {
        const labelList = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
        return csvLine([
          kind,
          namespace,
          name,
          ...headings.map((heading) => columns[heading]),
          created,
          labelList.join(","),
        ]);
      })
      .join("");
  }
}
