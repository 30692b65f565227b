import type { EventProfile, Profile } from "../../analysis/profile/profile";
import { withMessage } from "../../analysis/profile/wording";
import { greatest, pairGroups, sumOf } from "../../model/collections";
import { type Both, mapBoth, otherSide, sideName } from "../../model/compare";
import { countOf } from "../../model/format";
import { type Recency, recencyOf } from "../recency";
import { type Family, greaterSide, type Pairing, type Row, type Shown } from "./row";

const REASONS: Family = { name: "event-reasons", own: 4, noun: "Warning event reasons", unit: ["reason", "reasons"] };
const FAR_MORE = 5;
const LEAST_FOR_A_RATE = 10;
const RECENCY_SCORES: Record<Recency, number> = { recent: 10, earlier: 0, install: -8 };

/** Warning reasons that one side alone has, or has far more often, in the namespaces that both collected. */
export function eventRows({ profiles }: Pairing): Row[] {
  const collected = mapBoth(profiles, namespacesWithEvents);
  const events = mapBoth(profiles, (profile, side) =>
    profile.events.filter(({ namespace }) => collected[otherSide(side)].has(namespace)),
  );
  const countsRepeats = profiles.a.collected.eventCounts && profiles.b.collected.eventCounts;
  return pairGroups(events, ({ reason }) => reason).flatMap(([reason, groups]) =>
    reasonRow(profiles, reason, groups, countsRepeats),
  );
}

/** Events expire, so a gathered namespace without any had none lately; unless the archive has no events at all. */
function namespacesWithEvents({ collected }: Profile): Set<string> {
  return new Set(collected.eventNamespaces.length ? [...collected.eventNamespaces, ...collected.podNamespaces] : []);
}

function reasonRow(
  profiles: Both<Profile>,
  reason: string,
  groups: Both<EventProfile[]>,
  countsRepeats: boolean,
): Row[] {
  const counts = mapBoth(groups, (group) =>
    sumOf(group, (entry) => (countsRepeats ? entry.occurrences : entry.events)),
  );
  const rates = mapBoth(counts, (count, side) => count / profiles[side].collected.eventHours);
  const side = greaterSide(rates);
  if (!side) return [];
  const other = otherSide(side);
  const alone = counts[other] === 0;
  // One burst looks more frequent in the shorter window, so the count must be greater too.
  const farMore =
    counts[side] >= Math.max(LEAST_FOR_A_RATE, 2 * counts[other]) && rates[side] >= FAR_MORE * rates[other];
  if (!alone && !farMore) return [];

  const sides = mapBoth(groups, (group, at): Shown => {
    const latest = greatest(group, (entry) => entry.latest.time ?? 0)?.latest;
    const rate = alone ? "" : ` (${Number(rates[at].toPrecision(2))} an hour)`;
    return { ...latest, value: latest ? `${countOf(counts[at], "time")}${rate}` : "none" };
  });
  const { latest, namespace } = greatest(groups[side], (entry) => entry.latest.time ?? 0) as EventProfile;
  const recency = recencyOf(latest.time, profiles[side]);
  const how = alone
    ? `in ${sideName(side)} only`
    : `${Math.round(rates[side] / rates[other])} times as often in ${sideName(side)}`;
  return [
    {
      area: "events",
      subject: `${reason} events`,
      summary: withMessage(
        `${reason} ${how}, last in ${namespace}${recency === "install" ? " during the install" : ""}`,
        latest.value,
      ),
      sides,
      score: 28 + Math.min(12, 1.5 * Math.log2(counts[side])) + RECENCY_SCORES[recency],
      severity: recency === "recent" && counts[side] >= LEAST_FOR_A_RATE ? "warning" : "info",
      worse: side,
      family: REASONS,
    },
  ];
}
