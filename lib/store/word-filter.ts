import type { Parameters } from "./database";
import { matchesSql, toPattern } from "./logs/text-match";

/** A SQL condition: the expression holds every word of `search`, in any order and ignoring case. */
export function allWordsSql(expression: string, search: string): { condition: string; parameters: Parameters } {
  const words = search.split(/\s+/).filter(Boolean);
  return {
    condition: words.map((_, position) => matchesSql(expression, `$word${position}`)).join(" AND ") || "true",
    parameters: Object.fromEntries(words.map((word, position) => [`word${position}`, toPattern(word, false)])),
  };
}
