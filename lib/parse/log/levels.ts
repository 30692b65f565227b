import { isLetter } from "./bytes";
import { Level } from "./line-head";

const WORDS: Record<string, number> = {
  trace: Level.debug,
  debug: Level.debug,
  debu: Level.debug,
  dbg: Level.debug,
  info: Level.info,
  notice: Level.info,
  warn: Level.warning,
  warning: Level.warning,
  err: Level.error,
  erro: Level.error,
  error: Level.error,
  crit: Level.fatal,
  critical: Level.fatal,
  emer: Level.fatal,
  emerg: Level.fatal,
  alert: Level.fatal,
  fata: Level.fatal,
  fatal: Level.fatal,
  panic: Level.fatal,
  dpanic: Level.fatal,
};
const LONGEST_WORD = 8;

/** Five bits a letter: exact for eight letters, and no string is made. */
function wordKey(bytes: Uint8Array, start: number): number {
  let key = 0;
  for (let at = start; isLetter(bytes[at]); at++) {
    if (at - start === LONGEST_WORD) return 0;
    key = key * 32 + ((bytes[at] as number) & 31);
  }
  return key;
}

const LEVEL_BY_KEY = new Map(Object.entries(WORDS).map(([word, level]) => [wordKey(Buffer.from(word), 0), level]));

/** The level that the word at this position names, in any case. */
export function levelWordAt(bytes: Uint8Array, at: number): number {
  return LEVEL_BY_KEY.get(wordKey(bytes, at)) ?? Level.unstated;
}

/** The level of a klog or capnslog letter. */
export function levelOfLetter(letter: number | undefined): number {
  switch (letter) {
    case 0x49: // I
    case 0x4e: // N
      return Level.info;
    case 0x57: // W
      return Level.warning;
    case 0x45: // E
      return Level.error;
    case 0x46: // F
    case 0x43: // C
      return Level.fatal;
    case 0x44: // D
      return Level.debug;
    default:
      return Level.unstated;
  }
}

/** A line with none of these is `info` without a closer look. */
export const LEVEL_HINTS = [
  "error",
  "fail",
  "panic",
  "fatal",
  "warn",
  "unable to",
  "refused",
  "timed out",
  "exception",
  "traceback",
  "segfault",
  "out of memory",
];

const FATAL = /^(?:panic:|fatal error:|fatal:|FATAL\b)|\bkernel panic\b/i;
// Not within a name, flag or path, and not a count of none or an empty field.
const ERROR =
  /(?<![\w./-]|\b(?:no|0|without) )(?:errors?|failed|failure|fatal|panic(?:ked)?|unable to|connection refused|timed out|exception|traceback|segfault|out of memory)(?![\w/-]|"?[=:] ?"?(?:0\b|false|null|nil|<nil>|""|\[\]))/i;
const WARNING = /(?<![\w./-])warn(?:ing)?(?![\w/-])/i;

export function inferLevel(message: string): number {
  if (FATAL.test(message)) return Level.fatal;
  const warning = message.search(WARNING);
  const error = message.search(ERROR);
  // "Warning: failed to …" is a warning by its own account.
  if (warning >= 0 && (error < 0 || warning < error)) return Level.warning;
  return error >= 0 ? Level.error : Level.info;
}

/** For syslog priorities, 0 (emergency) to 7 (debug). */
export function levelOfPriority(priority: number): number {
  if (priority <= 2) return Level.fatal;
  return priority === 3 ? Level.error : priority === 4 ? Level.warning : priority === 7 ? Level.debug : Level.unstated;
}
