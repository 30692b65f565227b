"use client";

import { type InfiniteData, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { RulePreview as Page, PreviewedArchive } from "@/lib/model/api/rules";
import { countOf, formatCount } from "@/lib/model/format";
import { archiveHref } from "@/lib/model/view";
import { AppLink, api, Badge, Button, EvidenceLine, Loaded, Panel } from "../ui";

type Preview = UseInfiniteQueryResult<InfiniteData<Page>>;

export function usePreview(text: string | null, archive: string | null): Preview {
  return useInfiniteQuery({
    queryKey: ["rule preview", text, archive],
    queryFn: ({ pageParam: cursor, signal }) =>
      api("POST /rule-preview", {}, { body: { text, archive, cursor }, signal }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    enabled: text !== null,
    gcTime: 0,
  });
}

export function RulePreview({ preview, stale }: { preview: Preview; stale: boolean }): ReactNode {
  const archives = preview.data?.pages.flatMap((page) => page.archives) ?? [];
  if (preview.data?.pages[0]?.problems.length) return null;
  const matching = archives.filter(({ count }) => count > 0).length;
  const tally = preview.data && `Matches in ${matching} of ${countOf(archives.length, "archive")} tried`;
  return (
    <Panel flush title="Preview" aside={stale ? "Of the rule before your last change" : tally}>
      <Loaded query={preview}>
        {() => (
          <ul className="divide-y divide-line/70">
            {archives.map((archive) => (
              <Matches key={archive.id} archive={archive} />
            ))}
          </ul>
        )}
      </Loaded>
      {preview.hasNextPage && (
        <div className="border-t p-1 text-center">
          <Button
            variant="ghost"
            size="small"
            icon="down"
            disabled={preview.isFetching}
            onClick={() => void preview.fetchNextPage()}
          >
            Try it on older archives
          </Button>
        </div>
      )}
    </Panel>
  );
}

function Matches({
  archive: { id, name, caseNumber, skipped, count, matches },
}: {
  archive: PreviewedArchive;
}): ReactNode {
  return (
    <li className="flex flex-col gap-1.5 px-3 py-2 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-2">
        <AppLink href={archiveHref(id)}>{name}</AppLink>
        {caseNumber && <span className="text-muted">Case {caseNumber}</span>}
        {skipped ? (
          <span className="text-muted">{skipped}</span>
        ) : (
          <Badge tone={count > 0 ? "warning" : "neutral"}>
            {count === 0 ? "no match" : `${formatCount(count)} ${count === 1 ? "match" : "matches"}`}
          </Badge>
        )}
      </p>
      {matches.map(({ evidence }) => (
        <EvidenceLine key={`${evidence.path}:${evidence.line}`} evidence={evidence} archiveId={id} />
      ))}
    </li>
  );
}
