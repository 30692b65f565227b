"use client";

import { memo, type ReactNode, useEffect, useMemo, useState } from "react";
import type { FileLine, FilePage } from "@/lib/model/api/explore";
import { countOf, formatBytes, formatCount } from "@/lib/model/format";
import { LineDetails } from "../logs/line-details";
import { LineScroller, rowProps } from "../logs/line-scroller";
import { MarkedText } from "../logs/marked-text";
import { NoteMark, useNotedLines } from "../logs/noted-lines";
import { lineKey } from "../logs/params";
import { useFollowSelection, useLineWindow, type WindowPage } from "../logs/use-line-window";
import {
  api,
  apiUrl,
  Button,
  ButtonLink,
  cx,
  DownloadLink,
  EmptyState,
  ErrorState,
  Loaded,
  Loading,
  Notice,
  SearchField,
  useApi,
  useArchiveId,
  useLinks,
  useView,
} from "../ui";
import { DocumentLine } from "./document-line";
import { MatchStepper, stepFrom } from "./match-stepper";
import { FILE_PARAMS } from "./params";

const PAGE_LINES = 200;
const LONGEST_LINE = 4000;

export function FileViewer({ path }: { path: string }): ReactNode {
  const id = useArchiveId();
  const file = useApi("/archives/{id}/file", { id, path, count: 1, maxLength: 20 });
  return (
    <Loaded query={file}>
      {(found) =>
        found.totalLines > 0 && found.content !== "binary" ? (
          <TextFile id={id} file={found} />
        ) : (
          <EmptyState
            icon="file"
            title={found.content === "binary" ? `A binary file of ${formatBytes(found.bytes)}` : "No lines to show"}
          >
            {found.notice}
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function TextFile({ id, file }: { id: string; file: FilePage }): ReactNode {
  const { path, totalLines, bytes, content, notice } = file;
  const [{ line, find, regex, wrap }, setView] = useView(FILE_PARAMS);
  const links = useLinks();
  const matches = useApi("/archives/{id}/file/matches", find ? { id, path, q: find, regex } : null);
  const [restarts, setRestarts] = useState(0);
  const selected = line === null ? null : Math.min(line, totalLines);
  const found = matches.data?.lines;

  // What is typed here goes to its first match from the selected line on. A link keeps the line that it names.
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed !== find || !found) return;
    setTyped(null);
    setView({ line: stepFrom(found, selected && selected - 1, false) }, "replace");
  }, [typed, find, found, selected, setView]);

  return (
    <>
      <div className="flex shrink-0 items-center gap-1.5 border-b bg-panel px-3 py-1.5">
        <SearchField
          label="Find in this file"
          value={find}
          onChange={(text) => {
            setTyped(text);
            setView({ find: text }, "gesture");
          }}
          onRepeat={(backward) => setView({ line: stepFrom(found ?? [], selected, backward) }, "gesture")}
        />
        <Button aria-pressed={regex} onClick={() => setView({ regex: !regex })}>
          Regex
        </Button>
        {matches.data && (
          <MatchStepper {...matches.data} current={selected} onStep={(to) => setView({ line: to }, "gesture")} />
        )}
        <input
          aria-label="Go to line"
          placeholder="Line… ↵"
          inputMode="numeric"
          className="field w-20"
          onKeyDown={({ key, currentTarget }) =>
            key === "Enter" && setView({ line: FILE_PARAMS.line.read([currentTarget.value.trim()]) })
          }
        />
        <Button aria-pressed={wrap} onClick={() => setView({ wrap: !wrap })}>
          Wrap
        </Button>
        {content === "log" && (
          <ButtonLink href={links.fresh("logs", { path, line: selected && `${path}:${selected}` })}>
            Open in logs
          </ButtonLink>
        )}
        <DownloadLink
          href={apiUrl("/archives/{id}/file.txt", { id, path })}
          title="The whole file, with secrets masked"
        >
          Save
        </DownloadLink>
        <span className="pl-1 whitespace-nowrap text-muted">
          {countOf(totalLines, "line")} · {formatBytes(bytes)}
        </span>
      </div>
      {[
        notice,
        matches.error?.message,
        line !== selected && `The file ends before line ${formatCount(line ?? 0)}.`,
      ].map(
        (text) =>
          text && (
            <Notice key={text} tone="warning" className="border-b">
              {text}
            </Notice>
          ),
      )}
      <FileLines
        key={`${restarts} ${matches.error ? "" : `${regex} ${find}`}`}
        id={id}
        file={file}
        selected={selected}
        q={matches.error ? "" : find}
        onLost={() => setRestarts(restarts + 1)}
      />
      {content === "log" && selected !== null && (
        <LineDetails line={{ path, line: selected }} inFile onClose={() => setView({ line: null })} />
      )}
    </>
  );
}

interface FileLinesProps {
  id: string;
  file: FilePage;
  selected: number | null;
  q: string;
  onLost(): void;
}

function FileLines({ id, file: { path, totalLines, content }, selected, q, onLost }: FileLinesProps): ReactNode {
  const [{ regex, wrap }, setView] = useView(FILE_PARAMS);
  const [start] = useState(selected ?? 1);
  // A page's cursor is the number of its first line.
  const source = useLineWindow(async (cursor, signal): Promise<WindowPage<FileLine>> => {
    const first = cursor ? Number(cursor) : start - ((start - 1) % PAGE_LINES);
    const query = { path, line: first, count: PAGE_LINES, maxLength: LONGEST_LINE, q, regex, highlight: true };
    const { lines } = await api("GET /archives/{id}/file", { id, ...query }, { signal });
    return {
      lines,
      previous: first > 1 ? String(first - PAGE_LINES) : null,
      next: first + PAGE_LINES <= totalLines ? String(first + PAGE_LINES) : null,
    };
  });
  const keys = useMemo(() => source.lines.map(({ line }) => String(line)), [source.lines]);
  const selectedKey = selected === null ? null : String(selected);
  const noted = useNotedLines();
  useFollowSelection(selectedKey, keys, onLost);

  if (!source.opening) return source.error ? <ErrorState error={source.error} onRetry={source.retry} /> : <Loading />;
  const chosen = source.lines.find(({ line }) => line === selected);
  return (
    <>
      <LineScroller
        label="Lines of the file"
        source={source}
        keys={keys}
        selectedKey={selectedKey}
        openAt={keys.find((key) => Number(key) >= start) ?? null}
        wrap={wrap}
        onSelect={(key, stepping) =>
          setView({ line: key === null ? null : Number(key) }, stepping ? "gesture" : "push")
        }
        onJump={(end) => setView({ line: end === "first" ? 1 : totalLines })}
      >
        {source.lines.map((line) => (
          <Row
            key={line.line}
            line={line}
            digits={String(totalLines).length}
            selected={line.line === selected}
            noted={noted.has(lineKey({ path, line: line.line }))}
          />
        ))}
      </LineScroller>
      {chosen && chosen.text.length < chosen.length && (
        <Notice tone="neutral" className="border-t">
          This line has {countOf(chosen.length, "character")}. Find shows the part around a match, and Save gives the
          whole file.
        </Notice>
      )}
      {chosen && content !== "log" && <DocumentLine path={path} line={chosen} />}
    </>
  );
}

const Row = memo(function Row({
  line,
  digits,
  selected,
  noted,
}: {
  line: FileLine;
  digits: number;
  selected: boolean;
  noted: boolean;
}): ReactNode {
  const edge =
    line.level === "error" || line.level === "fatal"
      ? "border-l-critical-fill"
      : line.level === "warning"
        ? "border-l-warning-fill"
        : "border-l-transparent";
  return (
    <div
      {...rowProps(String(line.line), selected)}
      className={cx("flex gap-3 border-l-3 pr-3 pl-2", edge, selected ? "bg-accent-soft" : "hover:bg-sunken")}
    >
      <span style={{ width: `${digits}ch` }} className="shrink-0 text-right whitespace-pre text-muted select-none">
        {line.line}
      </span>
      {noted && <NoteMark />}
      <span className="min-w-0">
        <MarkedText excerpt={line} />
      </span>
    </div>
  );
});
