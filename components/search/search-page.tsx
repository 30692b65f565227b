"use client";

import type { ReactNode } from "react";
import type { Grep } from "@/lib/model/api/describe";
import { sourceKindSchema } from "@/lib/model/api/explore";
import { groupBy } from "@/lib/model/collections";
import { landmarkAt } from "@/lib/model/evidence";
import { countOf } from "@/lib/model/format";
import { param } from "@/lib/model/view";
import { MarkedText, withMarks } from "../logs/marked-text";
import { sourceLabel } from "../logs/source-label";
import { RelativeLinks } from "../resources/relative-links";
import {
  AppLink,
  Button,
  EmptyState,
  FileLink,
  FilterBar,
  Loaded,
  Panel,
  ScrollPage,
  TimeText,
  useApi,
  useArchiveId,
  useLinks,
  usePagedApi,
  useView,
} from "../ui";
import { decodedMatch } from "./decoded-match";

const PARAMS = { regex: param.flag() };
const PAGE = 100;
const LOG_LINES = 5;
const LOG_KINDS = sourceKindSchema.options.filter((kind) => kind !== "text");

interface Search {
  id: string;
  q: string;
  regex: boolean;
}

export function SearchPage(): ReactNode {
  const [{ q, regex }, setView] = useView(PARAMS);
  const search = { id: useArchiveId(), q, regex };
  return (
    <>
      <FilterBar show={["text"]} textLabel="Search everything">
        <Button
          aria-pressed={regex}
          title="Read the search as an RE2 regular expression"
          onClick={() => setView({ regex: !regex })}
        >
          Regex
        </Button>
      </FilterBar>
      {q === "" ? (
        <EmptyState icon="search" title="Search logs, objects and all other text">
          Case is ignored. Secrets are masked, and so are not found.
        </EmptyState>
      ) : (
        <ScrollPage>
          {!regex && <Names {...search} />}
          <Logs {...search} />
          <Texts key={`${regex} ${q}`} {...search} />
        </ScrollPage>
      )}
    </>
  );
}

function Names({ id, q }: Search): ReactNode {
  const { resources = [], holders = [] } = useApi("/archives/{id}/search", { id, q, limit: 12 }).data ?? {};
  const groups = [
    ["Reached at this address", holders.filter(({ past }) => !past)],
    ["Had this address earlier", holders.filter(({ past }) => past)],
    ["Objects named so", resources],
  ] as const;
  return groups.map(
    ([title, objects]) =>
      objects.length > 0 && (
        <Panel key={title} title={title} flush>
          <div className="px-3 py-1">
            <RelativeLinks inline relatives={objects.map((object) => ({ ...object, collected: true }))} />
          </div>
        </Panel>
      ),
  );
}

function Logs({ id, q, regex }: Search): ReactNode {
  const links = useLinks();
  const query = useApi("/archives/{id}/logs", {
    id,
    q,
    regex,
    sourceKind: LOG_KINDS,
    limit: LOG_LINES,
    maxLength: 400,
    highlight: true,
  });
  const total = query.data?.total ?? 0;
  return (
    <Panel
      flush
      title="In logs"
      aside={
        total > 0 && (
          <AppLink href={links.fresh("logs", { q, regex })}>
            {total > LOG_LINES && "All "}
            {countOf(total, "line")}
          </AppLink>
        )
      }
    >
      <Loaded query={query}>
        {({ lines }) =>
          lines.length === 0 ? (
            <p className="px-3 py-2 text-muted">No log line matches.</p>
          ) : (
            <ul className="divide-y divide-line/70">
              {lines.map((line) => (
                <li key={`${line.source} ${line.line}`} className="px-3 pb-1">
                  <p className="flex items-center gap-2 text-xs leading-6">
                    {line.time && <TimeText time={line.time} />}
                    <AppLink href={links.file(line.path, line.line)} className="link truncate">
                      {sourceLabel(line)}
                    </AppLink>
                  </p>
                  <code className="line-clamp-2 font-mono text-xs wrap-anywhere">
                    <MarkedText excerpt={line} />
                  </code>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

function Texts(search: Search): ReactNode {
  const paged = usePagedApi("/archives/{id}/grep", { ...search, limit: PAGE }, (page) => page.matches);
  const { first } = paged;
  return (
    <Panel
      flush
      title="In objects and other files"
      aside={
        first && (
          <span role="status">
            {countOf(first.total, "line")} in {countOf(first.files, "file")}
          </span>
        )
      }
    >
      <Loaded query={{ ...paged, data: first }}>
        {({ total }) => (
          <>
            {total === 0 && <p className="px-3 py-2 text-muted">No other text matches.</p>}
            <ul className="divide-y divide-line/70">
              {[...groupBy(paged.rows, ({ path, object }) => [path, object?.name].join(" "))].map(([key, matches]) => (
                <Matches key={key} matches={matches} search={search} />
              ))}
            </ul>
            {paged.rows.length < total && (
              <div className="border-t p-1 text-center">
                <Button variant="ghost" size="small" icon="down" onClick={() => paged.loadMore()}>
                  Show more
                </Button>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Matches({ matches, search }: { matches: Grep["matches"]; search: Search }): ReactNode {
  const links = useLinks();
  const { path, line, object } = matches[0] as Grep["matches"][number];
  return (
    <li className="px-3 pb-1">
      <div className="flex min-w-0 items-center justify-between gap-x-4 max-sm:flex-wrap">
        {object && <RelativeLinks inline relatives={[{ ...object, collected: true }]} />}
        <FileLink path={path} line={line} />
      </div>
      {matches.map(({ line, text, ranges }) => {
        const decoded = decodedMatch(text, ranges);
        const quote = landmarkAt(text, ranges[0]?.[0] ?? 0);
        return (
          <AppLink
            key={`${line} ${text}`}
            href={links.page("files", {
              path,
              line,
              find: search.q,
              regex: search.regex,
              quote: text.includes('":') ? quote : null,
            })}
            className="flex min-h-6 items-center gap-3 font-mono text-xs hover:bg-hover"
          >
            <span className="w-12 shrink-0 text-right text-muted">{line}</span>
            <code className="min-w-0 wrap-anywhere">
              {withMarks(decoded?.text ?? text, decoded?.ranges ?? ranges)}
              {decoded && <span className="pl-2 font-sans text-muted italic">URL-decoded</span>}
            </code>
          </AppLink>
        );
      })}
    </li>
  );
}
