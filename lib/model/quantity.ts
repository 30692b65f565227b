const FACTORS: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  "": 1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  E: 1e18,
};

/** A Kubernetes quantity, such as "250m" or "1.5Gi", in cores or bytes. */
export function parseQuantity(text: string | null | undefined): number | null {
  const [, digits, prefix = "", binary] =
    /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)([numkKMGTPE]?)(i?)$/.exec(text?.trim() ?? "") ?? [];
  const value = Number(digits) * (binary ? 1024 ** ("KMGTPE".indexOf(prefix) + 1) : (FACTORS[prefix] ?? Number.NaN));
  return Number.isNaN(value) ? null : value;
}
