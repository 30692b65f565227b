import type { ReactNode } from "react";
import type { DetailedFinding } from "@/lib/model/findings";
import { withQuery } from "@/lib/model/view";
import { AppLink, Badge } from "../ui";

/** The team's rules in a finding's chain, with their articles. */
export function TeamRuleLinks({ finding: { teamRules = [] } }: { finding: DetailedFinding }): ReactNode {
  return teamRules.map(({ id, link }) => (
    <p key={id} className="flex flex-wrap items-center gap-x-3 wrap-anywhere">
      <Badge tone="note">Team rule</Badge>
      <AppLink href={withQuery("/rules", { rule: id })}>{id}</AppLink>
      {link && (
        <a href={link} target="_blank" rel="noreferrer" className="link font-medium">
          Read the team's article
        </a>
      )}
    </p>
  ));
}
