import { MACHINE_CONFIG } from "../../analysis/checks/machine-config";
import { type ConfigEntry, entriesOf } from "../../analysis/checks/machine-config-files";
import { sideBySide } from "../../compare/config/side-by-side";
import type { MachineConfig } from "../../model/api/checks";
import type { DiffLine } from "../../model/compare";
import type { ArchiveIndex } from "../../store/archive-index";
import { findResource } from "../../store/resources/relatives";
import { notFound } from "../api-error";
import { wholeOf } from "./whole-objects";

async function entriesByName(index: ArchiveIndex, name: string): Promise<Map<string, ConfigEntry>> {
  const stored = await findResource(index, { ...MACHINE_CONFIG, name });
  const [config] = await wholeOf(index, stored ? [stored] : []);
  if (!config)
    throw notFound(`This archive holds no MachineConfig "${name}". It may have been deleted, or not collected.`);
  return new Map(entriesOf(config).map((entry) => [entry.name, entry]));
}

function linesOf(entry: ConfigEntry | undefined): DiffLine[] {
  const lines = entry?.text ? entry.text.replace(/\n$/, "").split("\n") : [];
  return lines.map((text, position) => ({ line: position + 1, text }));
}

/** Without `against`, the config is compared with itself. Without `entry`, the first that differs is shown. */
export async function describeMachineConfig(
  index: ArchiveIndex,
  { name, against, entry }: { name: string; against?: string; entry?: string },
): Promise<MachineConfig> {
  const own = await entriesByName(index, name);
  const other = against ? await entriesByName(index, against) : own;
  const entries = [...new Set([...own.keys(), ...other.keys()])].map((name): MachineConfig["entries"][number] => {
    const [before, after] = [other.get(name), own.get(name)];
    if (!before || !after) return { name, note: (before ?? after)?.note ?? "", change: after ? "added" : "removed" };
    if (before.note !== after.note)
      return { name, note: `${after.note || "unset"}, was ${before.note || "unset"}`, change: "changed" };
    return { name, note: after.note, change: before.text === after.text ? "same" : "changed" };
  });
  entries.sort((a, b) => Number(a.change === "same") - Number(b.change === "same"));
  const shown = (entries.find(({ name }) => name === entry) ?? entries[0])?.name ?? null;
  const { rows } = sideBySide({ a: linesOf(other.get(shown ?? "")), b: linesOf(own.get(shown ?? "")) });
  return { entries, shown, rows };
}
