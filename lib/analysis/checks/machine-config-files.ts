import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { messageOf } from "../../model/errors";
import { formatBytes } from "../../model/format";
import { listAt, numberAt, objectAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { MASK, maskDecoded } from "../../parse/secrets";

/** A file, a unit, a drop-in, or a setting of the host. */
export interface ConfigEntry {
  name: string;
  /** "mode 0644", "enabled". */
  note: string;
  text: string;
}

const LARGEST_FILE = 8 << 20;

/** To bytes, since the file may be no text. */
function percentDecoded(data: string): Buffer {
  const bytes = Buffer.from(data).toString("latin1");
  return Buffer.from(
    bytes.replace(/%([0-9a-f]{2})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
    "latin1",
  );
}

/** Ignition holds a file as a data URL, perhaps of gzip. Decoding may lay bare a secret, so the text is masked again. */
function contentOf(contents: unknown): string {
  const source = textAt(contents, "source") ?? "data:,";
  const [head] = /^data:[^,]*,/.exec(source) ?? [];
  if (head === undefined) return source.includes(MASK) ? MASK : `(fetched from ${source})`;
  const data = source.slice(head.length);
  const isBase64 = head.endsWith(";base64,");
  if (isBase64 && data.includes(MASK)) return `${MASK} (this file holds a secret)`;
  let bytes = isBase64 ? Buffer.from(data, "base64") : percentDecoded(data);
  try {
    if (textAt(contents, "compression") === "gzip") bytes = gunzipSync(bytes, { maxOutputLength: LARGEST_FILE });
  } catch (error) {
    return `(${formatBytes(bytes.length)} of gzip that cannot be unpacked: ${messageOf(error)})`;
  }
  if (isUtf8(bytes) && !bytes.includes(0)) return maskDecoded(bytes.toString());
  return `(${formatBytes(bytes.length)} of binary data, SHA-256 ${createHash("sha256").update(bytes).digest("hex")})`;
}

/** What a whole MachineConfig puts on a host, by name. */
export function entriesOf({ body: { spec } }: Resource): ConfigEntry[] {
  const files = listAt(spec, "config", "storage", "files").map((file) => {
    const mode = numberAt(file, "mode");
    const parts = [objectAt(file, "contents"), ...listAt(file, "append").filter((part) => typeof part === "object")];
    return {
      name: textAt(file, "path") ?? "",
      note: mode === null ? "" : `mode ${mode.toString(8).padStart(4, "0")}`,
      text: parts.map(contentOf).join(""),
    };
  });
  const units = listAt(spec, "config", "systemd", "units").flatMap((unit) => {
    const name = `/etc/systemd/system/${textAt(unit, "name")}`;
    const enabled = { true: "enabled", false: "disabled" }[textAt(unit, "enabled") ?? ""] ?? "";
    const dropIns = listAt(unit, "dropins").map((dropIn) => ({
      name: `${name}.d/${textAt(dropIn, "name")}`,
      note: "",
      text: textAt(dropIn, "contents") ?? "",
    }));
    return [
      { name, note: textAt(unit, "mask") === "true" ? "masked" : enabled, text: textAt(unit, "contents") ?? "" },
      ...dropIns,
    ];
  });
  const keys = listAt(spec, "config", "passwd", "users").map((user) => ({
    name: `SSH keys of ${textAt(user, "name")}`,
    note: "",
    text: listAt(user, "sshAuthorizedKeys").join("\n"),
  }));
  const settings = Object.entries(objectAt(spec)).flatMap(([name, value]) => {
    const text = Array.isArray(value) ? value.join("\n") : (textAt(value) ?? "");
    return text === "" ? [] : { name, note: "", text };
  });
  // Of two entries for one path, the later is written.
  const byName = new Map([...files, ...units].map((entry) => [entry.name, entry]));
  return [...settings, ...keys, ...[...byName.values()].sort((a, b) => a.name.localeCompare(b.name, "en"))];
}
