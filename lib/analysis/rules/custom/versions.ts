interface Bound {
  relation: string;
  numbers: number[];
}

/** All its bounds must hold. A bound with fewer numbers stands for a whole series: <=4.16 takes in 4.16.9. */
export type VersionRange = Bound[];

export function parseVersionRange(text: string): VersionRange | null {
  const spelt = text.trim().replace(/^(\S+) - (\S+)$/, ">=$1 <=$2");
  const bounds = spelt
    .split(/(?<=[\dxz*])[\s,]+/)
    .map((bound) => /^([<>]?=?)\s*v?(\d+(?:\.\d+){0,2})(?:\.[xz*])?$/.exec(bound));
  if (bounds.includes(null)) return null;
  return bounds.map((bound) => ({ relation: bound?.[1] || "=", numbers: (bound?.[2] ?? "").split(".").map(Number) }));
}

export function isWithin(version: string, range: VersionRange): boolean {
  const own = /^v?(\d+)\.(\d+)(?:\.(\d+))?/
    .exec(version)
    ?.slice(1)
    .map((number) => Number(number ?? 0));
  return (
    own !== undefined &&
    range.every(({ relation, numbers }) => {
      const difference = numbers.map((number, at) => (own[at] as number) - number).find(Boolean) ?? 0;
      return relation.includes(difference < 0 ? "<" : difference > 0 ? ">" : "=");
    })
  );
}
