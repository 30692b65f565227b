"use client";

import type { ReactNode } from "react";
import type { DetailedLogLine } from "@/lib/model/api/explore";
import { quoteLine } from "@/lib/model/evidence";
import { MINUTE, parseTime } from "@/lib/model/time";
import { withQuery } from "@/lib/model/view";
import { AddNoteButton } from "../notes";
import {
  AppLink,
  Button,
  ButtonLink,
  CopyButton,
  cx,
  ErrorNotice,
  Facts,
  FileLink,
  MiddleText,
  returnFocus,
  SeverityBadge,
  TimeText,
  useApi,
  useArchiveId,
  useLinks,
  useView,
} from "../ui";
import { fieldsOf } from "./line-fields";
import { MarkedText } from "./marked-text";
import { LineNotes } from "./noted-lines";
import { type LineRef, LOG_PARAMS, lineKey } from "./params";

export interface LineDetailsProps {
  line: LineRef;
  /** Shown beneath the line's own file, where the log filters do not apply. */
  inFile?: boolean;
  onClose(): void;
}

const LONGEST_LINE = 10_000;
const AROUND = 2 * MINUTE;

/** The selected line in full, with its entry, its notes, and where to go from it. */
export function LineDetails({ line, inFile, onClose }: LineDetailsProps): ReactNode {
  const archiveId = useArchiveId();
  const [{ q, regex }] = useView(LOG_PARAMS);
  const query = { ...line, maxLength: LONGEST_LINE, ...(inFile ? {} : { q, regex, highlight: true }) };
  const { data, error, isPlaceholderData } = useApi(
    "/archives/{id}/logs/entry",
    { id: archiveId, ...query },
    { keepPrevious: true },
  );
  const fields = data
    ? data.line.audit
      ? Object.entries(data.line.audit)
      : fieldsOf(data.line.text.slice(data.line.messageStart))
    : [];
  return (
    <section
      ref={returnFocus}
      aria-label="Selected line"
      aria-busy={isPlaceholderData}
      className="flex max-h-[38%] min-h-36 shrink-0 flex-col border-t border-line-strong bg-panel"
    >
      <div className="flex shrink-0 items-start gap-1.5 border-b bg-sunken px-3 py-1">
        <div
          inert={isPlaceholderData}
          className="flex min-w-0 flex-1 items-center gap-1.5 max-sm:overflow-x-auto sm:flex-wrap"
        >
          {data && <Actions line={data.line} inFile={inFile} />}
        </div>
        <Button variant="ghost" size="small" icon="close" aria-label="Close the selected line" onClick={onClose} />
      </div>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must do so from the keyboard
        tabIndex={0}
        className={cx(
          "flex min-h-0 flex-auto flex-col gap-1.5 overflow-y-auto px-3 py-1.5",
          isPlaceholderData && "invisible",
        )}
      >
        <ErrorNotice error={error} />
        {data && (
          <>
            <Origin line={data.line} />
            <LineNotes line={data.line} />
            <div className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
              {data.entry.map((part) => (
                <div
                  key={part.line}
                  className={cx(data.entry.length > 1 && part.line === data.line.line && "bg-accent-soft")}
                >
                  <MarkedText
                    excerpt={part}
                    start={part.continuation && data.entry.length > 1 ? part.messageStart : 0}
                  />
                </div>
              ))}
            </div>
            {fields.length > 0 && (
              <div className="font-mono text-xs whitespace-pre-wrap">
                <Facts facts={fields} />
              </div>
            )}
          </>
        )}
      </div>
    </section>
  );
}

function Origin({ line }: { line: DetailedLogLine }): ReactNode {
  const links = useLinks();
  const { time, level, levelInferred, node, namespace, pod, container, unit } = line;
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-xs whitespace-nowrap">
      {time ? <TimeText time={time} precision="auto" /> : <span className="text-muted">No time</span>}
      <SeverityBadge severity={level}>{levelInferred ? `${level}, inferred` : level}</SeverityBadge>
      {node && (
        <AppLink
          href={links.resource({ kind: "Node", namespace: null, name: node })}
          className="flex h-6 min-w-16 items-center text-accent"
        >
          <MiddleText text={node} />
        </AppLink>
      )}
      {pod && (
        <AppLink
          href={links.resource({ kind: "Pod", namespace, name: pod })}
          className="flex h-6 min-w-16 items-center text-accent"
        >
          <MiddleText text={pod} />
        </AppLink>
      )}
      {container ?? unit}
      <div className="min-w-72 flex-1 basis-0">
        <FileLink path={line.path} line={line.line} />
      </div>
    </div>
  );
}

function Actions({ line, inFile }: { line: DetailedLogLine; inFile?: boolean }): ReactNode {
  const archiveId = useArchiveId();
  const links = useLinks();
  const [view, setView] = useView(LOG_PARAMS);
  const { path, node, text } = line;
  const time = parseTime(line.time);
  const key = lineKey(line);
  const firstMatch = line.matches?.[0];
  return (
    <>
      {!inFile && (
        <ButtonLink size="small" href={links.page("files", { path, line: line.line, find: view.q, regex: view.regex })}>
          Context in file
        </ButtonLink>
      )}
      {time !== null && (
        <>
          <ButtonLink size="small" href={links.fresh("logs", { node, line: key, wrap: view.wrap })}>
            {node ? "Everything on this node then" : "Everything then"}
          </ButtonLink>
          <ButtonLink size="small" href={links.fresh("timeline", { node, from: time - AROUND, to: time + AROUND })}>
            Timeline there
          </ButtonLink>
        </>
      )}
      <ButtonLink size="small" href={links.fresh("logs", { pattern: [line.pattern] })}>
        Lines like it
      </ButtonLink>
      {!inFile && (
        <Button
          size="small"
          onClick={() => setView({ hide: [...view.hide, String(line.pattern)], line: null, at: time })}
        >
          Hide lines like it
        </Button>
      )}
      <ButtonLink size="small" href={withQuery("/rules", { archive: archiveId, path, line: line.line })}>
        Make a rule from this line
      </ButtonLink>
      <AddNoteButton
        size="small"
        anchor={{
          type: "line",
          time: line.time,
          path,
          line: line.line,
          text: quoteLine(text, firstMatch && text.slice(...firstMatch)),
        }}
      />
      <CopyButton size="small" text={`${key}\n${text}`}>
        Copy
      </CopyButton>
    </>
  );
}
