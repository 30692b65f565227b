import { allDone } from "../../../model/all-done";
import { groupBy } from "../../../model/collections";
import type { DetailedFinding } from "../../../model/findings";
import type { Snapshot } from "../../../model/snapshot";
import { History } from "../../changes";
import { apiShutdowns, etcdElections, isPlatform, networkStartups, reboots } from "../../facts";
import { Graph } from "../../graph/graph";
import { RULES } from "../../rules";
import { COMMON_LINKS } from "../links/common-links";
import { linkRulesOf, linkSignals } from "../links/link-signals";
import { Cluster } from "../signals/cluster";
import { detectSignals } from "../signals/detect";
import { readErrors } from "../signals/read-errors";
import type { SignalRule } from "../signals/signal";
import { bestFirst, trace } from "../trace";
import { dateRoots } from "../trace/changes";
import { buildChains, confirmed, hushEchoes, weigh } from "./chains";
import { messagesBefore, signalsBefore } from "./context";
import { dependenciesOf } from "./dependencies";
import { foldChains } from "./fold";
import { present } from "./present";
import { runnerUpOf } from "./runner-up";
import { ScanAllowance } from "./scan-allowance";

/** Signals, links, chains: the findings of one cluster, the most important first. */
export async function findFindings(
  snapshot: Snapshot,
  rules: readonly SignalRule[] = RULES,
): Promise<DetailedFinding[]> {
  const cluster = new Cluster(snapshot);
  const detecting = detectSignals(cluster, rules);
  // Rules ask for these one after another, and each would scan the logs anew.
  await allDone([detecting, ...[reboots, networkStartups, apiShutdowns, etcdElections].map((read) => read(snapshot))]);
  const signals = await detecting;
  readErrors(signals, cluster);
  const troubled = new Set(signals.flatMap(({ ongoing, object }) => (ongoing && object?.namespace) || []));
  const [graph, writes] = await Promise.all([
    Graph.load(snapshot, ({ namespace }) => troubled.has(namespace ?? "") || !isPlatform(namespace)),
    snapshot.logs.writes(),
  ]);
  const traced = trace(signals, cluster, graph);
  const ruled = linkSignals(signals, [...linkRulesOf(rules), ...COMMON_LINKS], cluster);
  const edges = confirmed(bestFirst(traced.edges, ruled), cluster);
  const chains = buildChains([...signals, ...traced.flaws], edges);
  weigh(chains);
  hushEchoes(chains);
  dateRoots(chains, new History(graph, writes), traced.inquiry);
  const stories = foldChains(chains, cluster);

  const contextByNode = groupBy(
    signals.filter(({ rule, node }) => rule.context && node),
    ({ node }) => node,
  );
  const unexplained = stories.filter(
    ({ chain, severity, noise, active }, position) =>
      (active || position === 0) && severity !== "info" && !noise && chain.signal.rule.evidenceEnds !== undefined,
  );
  const searched = new Set(unexplained);
  const allowance = new ScanAllowance();
  const findings: DetailedFinding[] = [];
  for (const story of stories) {
    const root = story.chain.signal;
    const messages = searched.has(story) ? await messagesBefore(root, cluster, allowance) : [];
    const surroundings = { signals: signalsBefore(root, contextByNode.get(root.node) ?? []), messages };
    findings.push({
      ...present(story, surroundings, cluster),
      ...(!story.noise && {
        dependencies: dependenciesOf(story.chain, graph),
        runnerUp: runnerUpOf(story.chain, edges, cluster),
      }),
    });
  }
  return findings;
}
