import { matchAt } from "../lines";
import type { Rule, Scan } from "./scan";
import { isStandIn, type Value } from "./values";

// Passwords that only their place among a program's arguments gives away.

/** The next argument: on a command line, after a continued or folded line, or in a JSON array. */
const ARGUMENT = /((?:[ \t\\"',]|\n(?= )){1,300})([^\s"'\\]{1,300})/y;
const ENDS_COMMAND = /^(?:[|;&<>]|\d>)|:$/;
const MOST_ARGUMENTS = 24;

interface Argument extends Value {
  word: string;
}

/** Gives the argument that holds the password, and how much of its start and end is no part of it. */
type Picker = (words: readonly string[]) => [position: number, lead: number, trail?: number] | null;

function argumentsFrom(text: string, from: number): Argument[] {
  const found: Argument[] = [];
  for (let at = from; found.length < MOST_ARGUMENTS; ) {
    const [whole, gap = "", word] = matchAt(ARGUMENT, text, at) ?? [];
    // `\n` in a quoted script is a line's end, and `","stream":"` that of Docker's envelope.
    if (!whole || !word || ENDS_COMMAND.test(word) || (gap.endsWith("\\") && word.startsWith("n"))) break;
    at += whole.length;
    found.push({ word, start: at - word.length, end: at, quoted: false });
  }
  return found;
}

function program(names: string[], pick: Picker): Rule {
  return {
    triggers: names,
    inspect({ text, spans }: Scan, start: number, end: number): number {
      if (/[\w-]/.test(text.charAt(start - 1)) && text[start - 2] !== "\\") return start + 1;
      const all = argumentsFrom(text, end);
      const [position = -1, lead = 0, trail = 0] = pick(all.map(({ word }) => word)) ?? [];
      const argument = all[position];
      const secret = argument?.word.slice(lead, argument.word.length - trail);
      if (argument && secret && !secret.startsWith("-") && !isStandIn(secret))
        spans.push({ start: argument.start + lead, end: argument.end - trail, kind: "password" });
      // The name itself may announce a secret, as `htpasswd:` does.
      return start + 1;
    },
  };
}

/** `form` picks the password out of the flag's value, as its first group. */
function flag(flags: string[], form: RegExp = /^(.+)$/): Picker {
  return (words) => {
    const at = words.findIndex((word) => flags.includes(word.split("=", 1)[0] as string));
    const joined = (words[at]?.indexOf("=") ?? -1) + 1;
    const position = joined > 0 ? at : at + 1;
    const value = at < 0 ? "" : (words[position]?.slice(joined) ?? "");
    const secret = form.exec(value)?.[1];
    const lead = secret === undefined ? -1 : value.lastIndexOf(secret);
    return secret ? [position, joined + lead, value.length - lead - secret.length] : null;
  };
}

/** `htpasswd -b file user password`, which has no file with `-n`. */
const htpasswd: Picker = (words) => {
  const flags = words.filter((word) => /^-[A-Za-z]{1,8}$/.test(word)).join("");
  const operands = words.flatMap((word, at) => (word.startsWith("-") || words[at - 1]?.endsWith("C") ? [] : at));
  const position = operands[flags.includes("n") ? 1 : 2];
  return flags.includes("b") && position !== undefined ? [position, 0] : null;
};

const afterLogin: Picker = (words) => (words.slice(0, 2).includes("login") ? flag(["-p"])(words) : null);

export const COMMAND_RULES: readonly Rule[] = [
  program(["ipmitool"], flag(["-P"])),
  program(["ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "ldapwhoami"], flag(["-w"])),
  program(["redis-cli", "valkey-cli"], flag(["-a"])),
  program(["mongosh", "mongodump", "mongorestore", "racadm"], flag(["-p"])),
  program(["etcdctl"], flag(["--user"], /^[^:]+:(.+)$/)),
  program(["govc"], flag(["-u"], /^[^:/]+:(?!\/\/)(.+)@/)),
  program(["smbclient"], flag(["-U", "--user"], /^[^%]+%(.+)$/)),
  program(["htpasswd"], htpasswd),
  program(["helm", "buildah", "oras"], afterLogin),
];
