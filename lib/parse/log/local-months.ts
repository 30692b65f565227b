// Month names that are not three ASCII letters, as journalctl prints them in the user's locale.

/** French, German and Russian. */
const NAMES = [
  ...["janv янв", "févr фев", "mars mär мар", "avr avril апр", "мая май", "juin июн"],
  ...["juil июл", "août авг", "sept сен", "oct окт", "nov ноя", "déc дек"],
];
const MONTH_BY_NAME = new Map(NAMES.flatMap((names, index) => names.split(" ").map((name) => [name, index + 1])));
/** Chinese, Japanese and Korean. */
const NUMBERED = /^ ?(\d{1,2})[月월]$/;

/** 1 to 12, or 0 for any other word. */
export function localMonth(word: string): number {
  const numbered = NUMBERED.exec(word);
  if (numbered) return Number(numbered[1]);
  return MONTH_BY_NAME.get(word.toLowerCase().replace(/\.$/, "")) ?? 0;
}
