// Abbreviations that name several zones (CST, IST, BST, AST) are left out: a guess would look like a fact.
const HOURS_EAST = new Map(
  Object.entries({
    UTC: 0,
    GMT: 0,
    WET: 0,
    WEST: 1,
    CET: 1,
    CEST: 2,
    EET: 2,
    EEST: 3,
    MSK: 3,
    SAST: 2,
    IDT: 3,
    WAT: 1,
    EAT: 3,
    PKT: 5,
    WIB: 7,
    HKT: 8,
    SGT: 8,
    AWST: 8,
    JST: 9,
    KST: 9,
    ACST: 9.5,
    ACDT: 10.5,
    AEST: 10,
    AEDT: 11,
    NZST: 12,
    NZDT: 13,
    EST: -5,
    EDT: -4,
    CDT: -5,
    MST: -7,
    MDT: -6,
    PST: -8,
    PDT: -7,
    AKST: -9,
    AKDT: -8,
    HST: -10,
    ADT: -3,
    BRT: -3,
  }),
);

/** Minutes east of UTC for a zone as `date` and `journalctl` print it: "CEST", "+03", "-0330". Null if unsure. */
export function zoneOffsetMinutes(name: string): number | null {
  const numeric = /^([+-])(\d\d):?(\d\d)?$/.exec(name);
  if (numeric) return Number(`${numeric[1]}1`) * (Number(numeric[2]) * 60 + Number(numeric[3] ?? 0)) || 0;
  const hours = HOURS_EAST.get(name);
  return hours === undefined ? null : hours * 60;
}
