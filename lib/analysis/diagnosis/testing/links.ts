import type { Analysis } from ".";

/** Every link that the findings show, as "cause > effect". */
export function linksOf({ findings }: Analysis): string[] {
  return findings.flatMap(({ chain }) =>
    chain.flatMap(({ signal, causedBy }) => (causedBy === null ? [] : `${chain[causedBy]?.signal} > ${signal}`)),
  );
}

/** The findings at a glance, the most important first. */
export function verdictsOf({ findings }: Analysis): string[] {
  return findings.map(({ severity, status, confidence, title }) => `${severity} ${status} ${confidence}: ${title}`);
}
