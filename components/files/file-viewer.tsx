"use client";

import { memo, type ReactNode, useEffect, useMemo, useState } from "react";
import type { FileLayout, FileLine, FilePage } from "@/lib/model/api/explore";
import { countOf, formatBytes, formatCount } from "@/lib/model/format";
import { LineDetails } from "../logs/line-details";
import { LineScroller, rowProps } from "../logs/line-scroller";
import { MarkedText } from "../logs/marked-text";
import { NoteMark, useNotedLines } from "../logs/noted-lines";
import { lineKey } from "../logs/params";
import { useFollowSelection, useLineWindow, type WindowPage } from "../logs/use-line-window";
import { useArchive } from "../shell/use-archive";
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
import { type Numbering, numberingOf, readLineNumber } from "./numbering";
import { FILE_PARAMS } from "./params";

const PAGE_LINES = 200;
const LONGEST_LINE = 4000;

export function FileViewer({ path }: { path: string }): ReactNode {
  const id = useArchiveId();
  const file = useApi("/archives/{id}/file", { id, path, count: 1, maxLength: 20 });
  const layout = useApi("/archives/{id}/file/layout", { id, path });
  return (
    <Loaded query={file}>
      {(found) =>
        found.totalLines > 0 && found.content !== "binary" ? (
          <Loaded query={layout}>{({ formatted }) => <TextFile id={id} file={found} layout={formatted} />}</Loaded>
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

function TextFile({ id, file, layout }: { id: string; file: FilePage; layout: FileLayout["formatted"] }): ReactNode {
  const { path, totalLines, bytes, content, notice } = file;
  const [{ line, row, quote, raw, find, regex, wrap }, setView] = useView(FILE_PARAMS);
  const numbering = useMemo(() => numberingOf(totalLines, raw ? null : layout), [totalLines, raw, layout]);
  const { formatted, placeOf } = numbering;
  const links = useLinks();
  const matches = useApi("/archives/{id}/file/matches", find ? { id, path, q: find, regex, formatted } : null);
  const revision = useArchive(id).data?.revision;
  const [restarts, setRestarts] = useState(0);
  const seeksQuote = formatted && line !== null && row === null && quote !== "";
  const quoted = useApi("/archives/{id}/file/layout", seeksQuote ? { id, path, line, quote } : null);
  const selected = numbering.rowOf({ line, row: row ?? quoted.data?.quotedRow ?? null });
  const found = matches.data?.lines;

  // What is typed here goes to its first match from the selected line on. A link keeps the line that it names.
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed !== find || !found) return;
    setTyped(null);
    if (found.length > 0) setView(placeOf(stepFrom(found, selected && selected - 1, false)), "replace");
  }, [typed, find, found, selected, placeOf, setView]);

  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-1.5 border-b bg-panel px-3 py-1.5">
        <SearchField
          label="Find in this file"
          value={find}
          onChange={(text) => {
            setTyped(text);
            setView({ find: text }, "gesture");
          }}
          onRepeat={(backward) => found?.length && setView(placeOf(stepFrom(found, selected, backward)), "gesture")}
        />
        <Button aria-pressed={regex} onClick={() => setView({ regex: !regex })}>
          Regex
        </Button>
        {matches.data && (
          <MatchStepper {...matches.data} current={selected} onStep={(to) => setView(placeOf(to), "gesture")} />
        )}
        <input
          aria-label="Go to line"
          placeholder="Line… ↵"
          inputMode="numeric"
          className="field w-20"
          onKeyDown={({ key, currentTarget: input }) => {
            const wanted = readLineNumber(input.value);
            input.setCustomValidity(
              key === "Enter" && wanted === null ? "Type the number of a line, such as 1200." : "",
            );
            if (key === "Enter" && input.reportValidity()) setView({ line: wanted, row: null, quote: "" });
          }}
        />
        {layout && (
          <Button aria-pressed={raw} title="Show the lines as the file has them" onClick={() => setView({ raw: !raw })}>
            Raw
          </Button>
        )}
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
        line !== null && line > totalLines && `The file ends before line ${formatCount(line)}.`,
      ].map(
        (text) =>
          text && (
            <Notice key={text} tone="warning" className="border-b">
              {text}
            </Notice>
          ),
      )}
      {seeksQuote && quoted.isPending ? (
        <Loading />
      ) : (
        <FileLines
          key={`${revision} ${restarts} ${formatted} ${matches.error ? "" : `${regex} ${find}`}`}
          id={id}
          file={file}
          numbering={numbering}
          selected={selected}
          q={matches.error ? "" : find}
          onLost={() => setRestarts(restarts + 1)}
        />
      )}
      {content === "log" && selected !== null && (
        <LineDetails line={{ path, line: selected }} inFile onClose={() => setView({ line: null })} />
      )}
    </>
  );
}

interface FileLinesProps {
  id: string;
  file: FilePage;
  numbering: Numbering;
  selected: number | null;
  q: string;
  onLost(): void;
}

function FileLines({
  id,
  file: { path, totalLines, content },
  numbering,
  selected,
  q,
  onLost,
}: FileLinesProps): ReactNode {
  const { formatted, rows, lineOf, placeOf } = numbering;
  const [{ regex, wrap }, setView] = useView(FILE_PARAMS);
  const [start] = useState(selected ?? 1);
  // A page's cursor is the number of its first line.
  const source = useLineWindow(async (cursor, signal): Promise<WindowPage<FileLine>> => {
    const first = cursor ? Number(cursor) : start - ((start - 1) % PAGE_LINES);
    const query = {
      path,
      line: first,
      count: PAGE_LINES,
      maxLength: LONGEST_LINE,
      q,
      regex,
      formatted,
      highlight: true,
    };
    const { lines } = await api("GET /archives/{id}/file", { id, ...query }, { signal });
    return {
      lines,
      previous: first > 1 ? String(first - PAGE_LINES) : null,
      next: first + PAGE_LINES <= rows ? String(first + PAGE_LINES) : null,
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
        onSelect={(key, stepping) => setView(placeOf(key === null ? null : Number(key)), stepping ? "gesture" : "push")}
        onJump={(end) => setView(placeOf(end === "first" ? 1 : rows))}
      >
        {source.lines.map((line) => (
          <Row
            key={line.line}
            line={line}
            number={lineOf(line.line) === lineOf(line.line - 1) ? null : lineOf(line.line)}
            digits={String(totalLines).length}
            selected={line.line === selected}
            noted={noted.has(lineKey({ path, line: lineOf(line.line) }))}
          />
        ))}
      </LineScroller>
      {chosen && chosen.text.length < chosen.length && (
        <Notice tone="neutral" className="border-t">
          This line has {countOf(chosen.length, "character")}. Find shows the part around a match, and Save gives the
          whole file.
        </Notice>
      )}
      {chosen && content !== "log" && <DocumentLine path={path} line={{ ...chosen, line: lineOf(chosen.line) }} />}
    </>
  );
}

const Row = memo(function Row({
  line,
  number,
  digits,
  selected,
  noted,
}: {
  line: FileLine;
  /** The file's own number of the line; null in the further rows of a formatted one. */
  number: number | null;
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
        {number}
      </span>
      {noted && number !== null && <NoteMark />}
      <span className="min-w-0" style={{ paddingLeft: `${2 * (line.depth ?? 0)}ch` }}>
        <MarkedText excerpt={line} />
      </span>
    </div>
  );
});
