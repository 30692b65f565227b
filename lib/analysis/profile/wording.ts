const LONGEST_MESSAGE = 240;

export const NO_STATUS = "No status yet";

/** "a, b, c and 4 more". */
export function listed(names: readonly string[], most = 3): string {
  const rest = names.length - most;
  return rest > 0 ? `${names.slice(0, most).join(", ")} and ${rest} more` : names.join(", ");
}

/** A state such as "Degraded, Progressing", for use within a sentence. */
export function inWords(state: string): string {
  return state === NO_STATUS ? "not reporting" : state.replace(/, (?=[^,]*$)/, " and ");
}

/** One line of a length that suits a row; the evidence has the rest. */
export function brief(message: string, longest: number = LONGEST_MESSAGE): string {
  const line = message
    .slice(0, 4 * longest)
    .replace(/\s+/g, " ")
    .trim();
  if (line.length <= longest) return line;
  return `${line.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A sentence, followed by the cluster's own words if it has any. */
export function withMessage(sentence: string, message: string | null | undefined): string {
  return message ? `${sentence}: ${message}` : `${sentence}.`;
}
