import { child, descendants, type Entry } from "../../../parse/capture/outline";
import { readCells, readColumns } from "../../../parse/capture/table";
import { cite, type Draft, type Fields } from "../draft";
import { fieldName, pair, stated, timestamp } from "../values";

// Ways to read the entries of a description.

/** Makes an object's fields, less the metadata that all kinds print alike. */
export type Describer = (description: Entry) => Fields;

/** The value under a key, citing its line. */
export function read(parent: Entry | undefined, key: string, convert: (text: string) => Draft = stated): Draft {
  const entry = child(parent, key);
  return entry && cite(entry, convert(entry.value));
}

export function textOf(parent: Entry | undefined, ...keys: string[]): string | undefined {
  return child(parent, ...keys)?.value;
}

/** The numbers in a line such as "3 desired | 2 updated", each under the field that its word maps to. */
export function counts(entry: Entry | undefined, fields: Record<string, string>): Fields {
  const found = [...(entry?.value ?? "").matchAll(/(\d{1,9}) (\w+)/g)].filter(([, , word = ""]) =>
    Object.hasOwn(fields, word),
  );
  return Object.fromEntries(found.map(([, count, word = ""]) => [fields[word], cite(entry, Number(count))]));
}

export interface Item {
  text: string;
  line: number;
  end: number;
}

/** The items of a list that starts beside its key, or under it, and goes on a line each. */
export function itemsOf(entry: Entry | undefined): Item[] {
  if (!entry) return [];
  const lines = [{ text: entry.value, line: entry.line }, ...descendants(entry)];
  return lines.flatMap(({ text, line }) => (stated(text.trim()) ? { text: text.trim(), line, end: line } : []));
}

export function listOf(entry: Entry | undefined, convert: (text: string) => Draft = stated): Draft {
  const items = itemsOf(entry).map((item) => cite(item, convert(item.text)));
  return cite(entry, items);
}

/** `key=value` on each line. */
export function labelsOf(entry: Entry | undefined): Draft {
  const labels = itemsOf(entry).map((item) => [pair(item.text)[0], cite(item, pair(item.text)[1])]);
  return cite(entry, Object.fromEntries(labels));
}

/** `key: value` on each line, with a long value under its key; older clients and a few kinds print `key=value`. */
export function annotationsOf(entry: Entry | undefined): Draft {
  const found: { key: string; value: string[]; line: number; end: number }[] = [];
  const column = entry ? entry.text.trimEnd().length - entry.value.length : 0;
  const deeper = new Set(descendants(entry).flatMap(({ indent, line }) => (indent > column ? line : [])));
  for (const { text, line } of itemsOf(entry)) {
    const [, key, value] = /^([\w./-]+)(?:=|: |:$)(.*)$/.exec(text) ?? [];
    const last = found.at(-1);
    if (key && !(deeper.has(line) && last?.value[0] === "")) found.push({ key, value: [value ?? ""], line, end: line });
    else if (last) Object.assign(last, { end: line }).value.push(text);
  }
  const kept = found.filter(({ key }) => key !== "kubectl.kubernetes.io/last-applied-configuration");
  return cite(entry, Object.fromEntries(kept.map((one) => [one.key, cite(one, one.value.join("\n").trim())])));
}

/** The keys under an entry, as they are. */
export function mapOf(entry: Entry | undefined, name: (key: string) => string = (key) => key): Draft {
  const members = (entry?.children ?? []).filter(({ key }) => key !== "");
  return cite(entry, Object.fromEntries(members.map((one) => [name(one.key), cite(one, stated(one.value))])));
}

export interface Row extends Item {
  cells: Record<string, string | undefined>;
}

/** The rows under the first line, which holds the headings. */
export function rowsOf(lines: readonly Entry[]): Row[] {
  const [heading, ...rows] = lines.filter(({ text }) => !/^\s*(?:\(|[-\s]+$)/.test(text));
  const columns = readColumns(heading?.text ?? "");
  return rows.map(({ text, line }) => {
    const cells = readCells(columns, text);
    return {
      text,
      line,
      end: line,
      cells: Object.fromEntries(columns.map((column, at) => [column.heading, stated(cells[at])])),
    };
  });
}

/** A table whose heading is not indented, up to the next key. */
export function looseRowsOf(description: Entry | undefined, heading: RegExp): Row[] {
  const lines = descendants(description);
  const start = lines.findIndex(({ text }) => heading.test(text));
  const end = lines.findIndex(({ key }, at) => at > start && key !== "");
  return start < 0 ? [] : rowsOf(lines.slice(start, end < 0 ? undefined : end));
}

export function conditionsOf(description: Entry): Draft {
  const entry = child(description, "Conditions");
  const conditions = rowsOf(descendants(entry)).flatMap((row) => {
    const cells = Object.entries(row.cells).map(([heading, cell]) => [
      fieldName(heading),
      heading.endsWith("Time") ? timestamp(cell) : cell,
    ]);
    return /^(?:True|False|Unknown)$/.test(row.cells.Status ?? "") ? [cite(row, Object.fromEntries(cells))] : [];
  });
  return cite(entry, conditions);
}
