import type { Cluster } from "../signals/cluster";
import { inspection, withoutApi } from "../signals/commands";
import type { Command, Signal } from "../signals/signal";
import { tellsError } from "./root";

const MOST_COMMANDS = 6;

/** What to do about a path from root to symptom: advice first, then the commands to run. */
export function nextStepsFor(path: readonly Signal[], cluster: Cluster): { nextSteps: string[]; commands: Command[] } {
  const [root, ...rest] = path as [Signal, ...Signal[]];
  const { advice } = root.rule;
  const cure = tellsError(root) ? root.error?.kind?.advice : undefined;
  const all = [
    ...(root.rule.commands?.(root, rest[0]) ?? []),
    ...inspection(root, cluster),
    ...rest.flatMap((signal) => inspection(signal, cluster).slice(-1)),
  ];
  // What changes the cluster comes after what looks at it, since it destroys evidence.
  const mending = path.flatMap((signal) => (signal.ongoing && signal.rule.recoveryCommands?.(signal)) || []);
  // Any object in the archive came from an API that answered.
  const noApi = cluster.snapshot.resources.length === 0 && path.some(({ tags }) => tags.has("no-api"));
  const useful = (offered: readonly (Command | null)[]): Command[] =>
    distinct(offered.map((one) => (!one || one.held?.(cluster) ? null : noApi ? withoutApi(one) : one)));
  const commands = [...useful(all).slice(0, MOST_COMMANDS), ...useful([root.command ?? null, ...mending])];
  const nextSteps = [
    ...(cure ? [cure] : typeof advice === "function" ? advice(root, cluster) : advice),
    ...(root.change ? [`If that change was not meant, undo it: ${root.change.what}.`] : []),
    // A later link's advice is about finding its cause, which the chain has done; what is left is to recover.
    ...new Set(rest.flatMap(({ rule, ongoing }) => (ongoing && rule.recovery) || [])),
    ...commands.map(({ purpose, command }) => `${purpose}: ${command}`),
  ];
  return { nextSteps, commands };
}

function distinct(commands: readonly (Command | null)[]): Command[] {
  return [
    ...new Map(
      commands.filter((one) => one !== null).map(({ purpose, command }) => [command, { purpose, command }]),
    ).values(),
  ];
}
