import { inspection } from "../signals/commands";
import type { Command, Signal } from "../signals/signal";
import { tellsError } from "./root";

const MOST_COMMANDS = 6;

/** What to do about a path from root to symptom: advice first, then the commands to run. */
export function nextStepsFor(path: readonly Signal[]): { nextSteps: string[]; commands: Command[] } {
  const [root, ...rest] = path as [Signal, ...Signal[]];
  const { advice } = root.rule;
  const cure = tellsError(root) ? root.error?.kind?.advice : undefined;
  const all = [
    ...(root.rule.commands?.(root, rest[0]) ?? []),
    ...inspection(root),
    ...rest.flatMap((signal) => inspection(signal).slice(-1)),
  ];
  // What changes the cluster comes after what looks at it, since it destroys evidence.
  const mending = path.flatMap((signal) => (signal.ongoing && signal.rule.recoveryCommands?.(signal)) || []);
  const commands = [...distinct(all).slice(0, MOST_COMMANDS), ...distinct([root.command ?? null, ...mending])];
  const nextSteps = [
    ...(cure ? [cure] : typeof advice === "function" ? advice(root) : advice),
    ...(root.change ? [`If that change was not meant, undo it: ${root.change.what}.`] : []),
    // A later link's advice is about finding its cause, which the chain has done; what is left is to recover.
    ...new Set(rest.flatMap(({ rule, ongoing }) => (ongoing && rule.recovery) || [])),
    ...commands.map(({ purpose, command }) => `${purpose}: ${command}`),
  ];
  return { nextSteps, commands };
}

function distinct(commands: readonly (Command | null)[]): Command[] {
  return [...new Map(commands.filter((one) => one !== null).map((one) => [one.command, one])).values()];
}
