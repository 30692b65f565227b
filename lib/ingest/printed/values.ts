import { DAY, type Duration, formatTime, HOUR, MINUTE, parseTime, SECOND } from "../../model/time";
import { apiField } from "../../parse/json/go-fields";
import { Ago, type Draft, type Fields, PRESENT } from "./draft";

// The small notations that descriptions and tables share.

const UNSET = /^(?:|<(?:none|unset|nil|unknown|pending|invalid|default|auto)>)$/;

export function stated(text: string | undefined): string | undefined {
  return text === undefined || UNSET.test(text) ? undefined : text;
}

export function integer(text: string | undefined): number | undefined {
  const digits = /^-?\d{1,15}/.exec(text ?? "");
  return digits ? Number(digits[0]) : undefined;
}

/** A port or a budget: a number, or else a name or a percentage. */
export function numberOrText(text: string | undefined): number | string | undefined {
  return /^\d{1,9}$/.test(text ?? "") ? Number(text) : stated(text);
}

export function truth(text: string | undefined): boolean | undefined {
  return /^(?:true|false)$/i.test(text ?? "") ? text?.toLowerCase() === "true" : undefined;
}

export function commaList(text: string | undefined): string[] {
  const list = stated(text?.replace(/ \+ \d+ more\.\.\.$/, ""));
  return list?.split(",").map((item) => item.trim()) ?? [];
}

/** Go's way to print a list: `[a b]`. */
export function bracketList(text: string | undefined): string[] {
  return (/^\[(.*)\]$/.exec(text ?? "")?.[1] ?? "").split(/,? /).filter(Boolean);
}

const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

/** RFC 3339, from that, RFC 1123 or Go's own notation. */
export function timestamp(text = ""): string | undefined {
  const [, day, month = "", year, clock] = /^\w{3}, (\d\d) (\w{3}) (\d{4}) ([\d:]{8} [+-]\d{4})$/.exec(text) ?? [];
  const numeric = String(MONTHS.indexOf(month) / 3 + 1).padStart(2, "0");
  const time = parseTime(clock ? `${year}-${numeric}-${day} ${clock}` : text.replace(/(?<=\d{4}) \S+$/, ""));
  return time === null ? undefined : formatTime(time);
}

const UNITS: Record<string, Duration> = { y: 365 * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND };

export function duration(text = ""): Duration | undefined {
  if (!/^(?:\d{1,5}[ydhms]){1,3}$/.test(text)) return undefined;
  return [...text.matchAll(/(\d+)(\w)/g)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNITS[unit] ?? 0),
    0,
  );
}

/** A time, written as an age or in full. */
export function ago(text: string | undefined): Draft {
  const age = duration(text);
  return age === undefined ? timestamp(text) : new Ago(age);
}

export function pair(text: string): [string, string] {
  const at = text.indexOf("=");
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

/** `a=b,c=d` */
export function labelMap(text: string | undefined): Fields {
  return Object.fromEntries(commaList(text).map(pair));
}

const REQUIREMENT = /(!?)([\w./-]+)(?:(!?==?)([\w.-]*)| (in|notin) \(([^)]*)\))?/g;

/** `a=b,c in (d,e),!f`. One that is printed as `<none>` selects everything. */
export function labelSelector(text: string | undefined): Draft {
  if (text === undefined || text === "<unset>") return undefined;
  if (text === "" || text.startsWith("<none>")) return PRESENT;
  const labels: [string, string][] = [];
  const matchExpressions: Draft[] = [];
  for (const [, not, key = "", sign, value = "", word, values] of text.matchAll(REQUIREMENT)) {
    if (sign === "!=") matchExpressions.push({ key, operator: "NotIn", values: [value] });
    else if (sign) labels.push([key, value]);
    else if (word) matchExpressions.push({ key, operator: word === "in" ? "In" : "NotIn", values: commaList(values) });
    else matchExpressions.push({ key, operator: not ? "DoesNotExist" : "Exists" });
  }
  return { matchLabels: Object.fromEntries(labels), matchExpressions };
}

const ACCESS_MODES = new Map([
  ["RWO", "ReadWriteOnce"],
  ["ROX", "ReadOnlyMany"],
  ["RWX", "ReadWriteMany"],
  ["RWOP", "ReadWriteOncePod"],
]);

export function accessModes(text: string | undefined): string[] {
  return (text?.match(/\w+/g) ?? []).map((mode) => ACCESS_MODES.get(mode) ?? mode);
}

/** `namespace/name` */
export function claimRef(text: string | undefined): Draft {
  const [namespace, name] = text?.split("/") ?? [];
  return name ? { kind: "PersistentVolumeClaim", namespace, name } : undefined;
}

/** `Kind/name` */
export function reference(text: string | undefined): Fields | undefined {
  const [kind, name] = text?.split("/") ?? [];
  return name ? { kind, name } : undefined;
}

/** The subset of an Endpoints object that `10.0.0.1:80,[fd00::1]:80` stands for. */
export function subsetOf(text: string | undefined, port: Fields = {}): Draft {
  const places = commaList(text).map((place) => /^\[?(.*?)\]?(?::(\d+))?$/.exec(place) ?? []);
  if (places.length === 0) return undefined;
  return {
    addresses: [...new Set(places.map(([, ip]) => ip))].map((ip) => ({ ip })),
    ports: [...new Set(places.map(([, , number]) => integer(number)))].map((number) => ({ ...port, port: number })),
  };
}

/** "Last Transition Time" was lastTransitionTime, and "API Version" apiVersion. A key with other signs is printed as it is. */
export function fieldName(label: string): string {
  if (!/^[A-Za-z][A-Za-z -]*$/.test(label)) return label;
  const [first = "", ...others] = label.split(" ");
  return label.includes(" - ") ? label.toLowerCase().replaceAll(" ", "") : apiField(first) + others.join("");
}
