type Ranges = readonly (readonly [number, number])[];

const ESCAPES = /(?:%[0-9A-F]{2})+/g;
const ENCODED_SPACE = /%20|%0A/g;
const FEWEST_SPACES = 3;

function decode(text: string): string {
  const plain = text.replace(ESCAPES, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
  );
  return plain.replace(/\p{Cc}/gu, (control) => (control === "\n" ? " ↵ " : " "));
}

/** A match within a file that is held as a data URL, where `maxPods%3A%20250` would read as 20250. Null for other text. */
export function decodedMatch(text: string, ranges: Ranges): { text: string; ranges: Ranges } | null {
  if ((text.match(ENCODED_SPACE)?.length ?? 0) < FEWEST_SPACES) return null;
  // Whoever searches for an escape wants to see it.
  if (ranges.some(([from, to]) => /%.?$/.test(text.slice(0, from)) || text.slice(from, to).includes("%"))) return null;
  const moved = (position: number): number => decode(text.slice(0, position)).length;
  return { text: decode(text), ranges: ranges.map(([from, to]) => [moved(from), moved(to)]) };
}
