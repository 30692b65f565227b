import { indexFiles } from "../../../indexer/testing/index-files";
import type { DetailedFinding } from "../../../model/findings";
import { type Files, Scenario } from "../../../scenario";
import { RULES } from "../../rules";
import { Cluster } from "../signals/cluster";
import { detectSignals } from "../signals/detect";
import type { Signal } from "../signals/signal";
import { expectSound } from "./contract";

export interface Analysis {
  /** The signals of one rule. An id that no rule has is an error, so that a near miss cannot pass by a typo. */
  signals(rule: string): Signal[];
  findings: DetailedFinding[];
  /** Each finding's rules, root first. */
  chains: string[][];
  /** The rules of the links that are shown as caused by a link of this rule. */
  effectsOf(rule: string): string[];
}

/** Indexes a scenario's must-gather, or any files, by the ordinary path, and checks every line of evidence. */
export async function analyse(input: Scenario | Files): Promise<Analysis> {
  const files = input instanceof Scenario ? input.mustGather() : input;
  const index = await indexFiles(files);
  try {
    const signals = await detectSignals(new Cluster(index.snapshot), RULES);
    const findings = await index.index.json<DetailedFinding[]>("findings");
    expectSound(findings, (path) => files[path] ?? "");
    return {
      findings,
      chains: findings.map(({ chain }) => chain.map(({ signal }) => signal)),
      signals(id) {
        mustBeRule(id);
        return signals.filter(({ rule }) => rule.id === id);
      },
      effectsOf(id) {
        mustBeRule(id);
        return findings.flatMap(({ chain }) =>
          chain
            .filter(({ causedBy }) => causedBy !== null && chain[causedBy]?.signal === id)
            .map(({ signal }) => signal),
        );
      },
    };
  } finally {
    await index.dispose();
  }
}

function mustBeRule(id: string): void {
  if (!RULES.some((rule) => rule.id === id)) throw new RangeError(`No rule has the id "${id}"`);
}

/** The active findings above info, and the first of them. */
export async function faultsOf(input: Scenario | Files) {
  const { findings } = await analyse(input);
  const faults = findings.filter(({ status, severity }) => status === "active" && severity !== "info");
  return { findings, faults, top: faults[0], roots: faults.map(({ chain }) => chain[0].signal) };
}
