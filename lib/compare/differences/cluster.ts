import type { Profile } from "../../analysis/profile/profile";
import { brief, listed } from "../../analysis/profile/wording";
import { pairItems, sumOf } from "../../model/collections";
import { mapBoth, otherSide, SIDES, sideName } from "../../model/compare";
import { countOf } from "../../model/format";
import { formatDuration, SECOND } from "../../model/time";
import { greaterSide, onSides, type Pairing, type Row, UNSEEN } from "./row";

const LONGEST_VALUE = 100;

export function settingRows({ profiles, relation }: Pairing): Row[] {
  const settings = mapBoth(profiles, (profile) => profile.settings);
  return pairItems(settings, ({ subject }) => subject).flatMap(([subject, { a, b }]): Row[] => {
    if (!a || !b || a.value === b.value) return [];
    const sides = mapBoth({ a, b }, (setting) => ({ ...setting, value: brief(setting.value, LONGEST_VALUE) }));
    const summary = relation.later
      ? `${subject} changed from ${sides[otherSide(relation.later)].value} to ${sides[relation.later].value}.`
      : `${subject}: ${sides.a.value} in A, ${sides.b.value} in B.`;
    return [{ area: a.area, subject, summary, sides, score: a.score }];
  });
}

export function durationRows({ profiles }: Pairing): Row[] {
  const timings = mapBoth(profiles, (profile) => profile.timings);
  return pairItems(timings, ({ subject }) => subject).flatMap(([subject, { a, b }]): Row[] => {
    const worse = a && b && greaterSide({ a: a.longest, b: b.longest });
    if (!a || !b || !worse) return [];
    const [slow, fast] = worse === "a" ? [a, b] : [b, a];
    if (slow.longest - fast.longest < slow.tolerance || slow.longest < slow.ratio * fast.longest) return [];
    const place = slow.where.value ? ` (${slow.where.value})` : "";
    const typical =
      slow.samples > 1
        ? ` Of the ${slow.samples} measured in ${sideName(worse)}, the median took ${formatDuration(slow.median)}.`
        : "";
    const against = `${fast.samples > 1 ? "at most " : ""}${formatDuration(fast.longest)} in ${sideName(otherSide(worse))}`;
    return [
      {
        area: "durations",
        subject,
        summary: `${subject} was slow in ${sideName(worse)}: ${formatDuration(slow.longest)}${place} against ${against}.${typical}`,
        sides: mapBoth({ a, b }, ({ where, longest }) => ({ ...where, value: formatDuration(longest) })),
        seconds: slow.longest / SECOND,
        score: slow.score,
        severity: "warning",
        worse,
      },
    ];
  });
}

const HOLDINGS: readonly [subject: string, noun: string | null, count: (profile: Profile) => number][] = [
  ["ClusterVersion", null, ({ clusterVersion }) => Number(clusterVersion !== null)],
  ["Operators", "operator", ({ operators }) => operators.length],
  ["Nodes", "node", ({ nodes }) => nodes.length],
  ["Machine config pools", "pool", ({ pools }) => pools.length],
  ["Pods", "pod", podCount],
  ["Events", null, ({ collected }) => collected.eventNamespaces.length],
  ["Alerts", null, ({ collected }) => Number(collected.alerts)],
  ["Whole container logs", "log", ({ collected }) => collected.containerLogs],
  ["Whole host journals", "file", ({ collected }) => collected.journals.length],
];

function podCount({ workloads }: Profile): number {
  return sumOf(workloads, ({ pods }) => pods);
}

/** What could not be compared, so that a short list is not taken for likeness. */
export function coverageRows({ profiles }: Pairing): Row[] {
  return SIDES.flatMap((side) => {
    const [own, other] = [profiles[side], profiles[otherSide(side)]];
    const there = sideName(otherSide(side));
    const row = (subject: string, held: string, summary: string): Row => ({
      area: "coverage",
      subject,
      summary,
      sides: onSides(side, { value: held }, UNSEEN),
      score: 10,
    });
    const rows = HOLDINGS.filter(([, , count]) => count(own) > 0 && count(other) === 0).map(([subject, noun, count]) =>
      row(
        subject,
        noun ? countOf(count(own), noun) : "collected",
        `${subject}: not collected in ${there}, so not compared.`,
      ),
    );

    const whole = new Set(other.collected.podNamespaces);
    const namespaces = own.collected.podNamespaces.filter((namespace) => !whole.has(namespace));
    if (namespaces.length > 0 && podCount(other) > 0) {
      const summary = other.collected.wholeLists
        ? `Not collected in ${there}, so not compared: the pods of ${listed(namespaces)}.`
        : `${there} holds only chosen pods; the others were not collected, and not compared.`;
      const subject = `Namespaces collected in ${sideName(side)} only`;
      rows.push({
        ...row(subject, countOf(namespaces.length, "namespace"), summary),
        key: `namespaces-like-${namespaces[0]}`,
      });
    }
    if (own.collected.allNodes && !other.collected.allNodes && other.nodes.length > 0) {
      const summary = `${there} may hold only some of its nodes, so their numbers were not compared.`;
      rows.push(row("The list of all nodes", countOf(own.nodes.length, "node"), summary));
    }

    const known = new Set(other.settings.map(({ subject }) => subject));
    const settings = own.settings.map(({ subject }) => subject).filter((subject) => !known.has(subject));
    if (settings.length > 0) {
      const summary = `Not collected or not stated in ${there}: ${listed(settings, 6)}.`;
      const subject = `Settings known in ${sideName(side)} only`;
      rows.push({ ...row(subject, countOf(settings.length, "setting"), summary), key: `settings-like-${settings[0]}` });
    }
    return rows;
  });
}
