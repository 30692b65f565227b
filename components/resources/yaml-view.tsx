"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { ResourceDetail } from "@/lib/model/api/explore";
import { countOf } from "@/lib/model/format";
import { MatchStepper, stepFrom } from "../files/match-stepper";
import { Omitted, withMarks } from "../logs/marked-text";
import { Button, CopyButton, cx, Icon, SearchField, useView } from "../ui";
import { OBJECT_PARAMS } from "./params";
import { isManagedFields, literalRanges, readYamlLines, visibleLines, type YamlLine } from "./yaml-lines";

const LONGEST_LINE = 10_000;
const PLAIN_WORD = /^ ?(?:true|false|null|-?[\d.]+|\{\}|\[\]|[|>][-+\d]*)$/;

export function YamlView({ detail: { yaml, yamlLine, partial } }: { detail: ResourceDetail }): ReactNode {
  const [{ find, line }, setView] = useView(OBJECT_PARAMS);
  const firstNumber = yamlLine ?? 1;
  const lines = useMemo(() => readYamlLines(yaml), [yaml]);
  const [folded, setFolded] = useState(
    () => new Set(lines.flatMap((one, position) => (isManagedFields(one) ? position : []))),
  );
  const visible = useMemo(() => visibleLines(lines, folded), [lines, folded]);
  const matching = useMemo(() => {
    const literal = find.toLowerCase();
    return literal
      ? lines.flatMap(({ text }, position) => (text.toLowerCase().includes(literal) ? position + firstNumber : []))
      : [];
  }, [lines, find, firstNumber]);
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: visible.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => visible[index] ?? index,
    estimateSize: () => 20,
    overscan: 40,
  });

  // A new search goes to its first match outside the folds, if there is one.
  const [shown] = useState(() => new Set(visible));
  const current = line ?? matching.find((number) => shown.has(number - firstNumber)) ?? matching[0] ?? null;
  const target = current === null ? null : current - firstNumber;
  useEffect(() => {
    if (target !== null)
      setFolded(
        (before) => new Set([...before].filter((start) => start >= target || (lines[start]?.blockEnd ?? 0) < target)),
      );
  }, [target, lines]);
  const targetIndex = target === null ? -1 : visible.indexOf(target);
  const reachable = targetIndex >= 0;
  // biome-ignore lint/correctness/useExhaustiveDependencies: folding moves the target's index, and must not scroll
  useEffect(() => {
    if (reachable) virtualizer.scrollToIndex(targetIndex, { align: "center" });
  }, [target, reachable]);

  function toggle(position: number): void {
    setFolded(
      new Set(folded.has(position) ? [...folded].filter((other) => other !== position) : [...folded, position]),
    );
  }

  return (
    <>
      <div className="flex shrink-0 items-center gap-1.5 border-b bg-panel px-3 py-1.5">
        <SearchField
          label={partial ? "Find in the text" : "Find in the YAML"}
          value={find}
          onChange={(text) => setView({ find: text, line: null }, "gesture")}
          onRepeat={(backward) => setView({ line: stepFrom(matching, current, backward) }, "gesture")}
        />
        {find && (
          <MatchStepper
            total={matching.length}
            lines={matching}
            current={current}
            onStep={(to) => setView({ line: to }, "gesture")}
          />
        )}
        {yamlLine === null && <span className="px-1 text-muted">Converted from JSON</span>}
        <Button disabled={folded.size === 0} onClick={() => setFolded(new Set())}>
          Unfold all
        </Button>
        <CopyButton text={yaml}>Copy</CopyButton>
      </div>
      <section
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must do so from the keyboard
        tabIndex={0}
        aria-label={partial ? "Text" : "YAML"}
        className="min-h-0 flex-1 overflow-y-auto bg-panel font-mono text-xs leading-5"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, key, start }) => {
            const position = visible[index] as number;
            const one = lines[position] as YamlLine;
            const hidden = one.blockEnd - position;
            const closed = folded.has(position);
            return (
              <div
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                style={{ top: start }}
                className={cx("absolute inset-x-0 flex items-start pr-3", position === target && "bg-accent-soft")}
              >
                <span className="w-16 shrink-0 text-right text-muted select-none">{position + firstNumber}</span>
                <span className="w-6 shrink-0">
                  {hidden > 0 && one.key && (
                    <button
                      type="button"
                      aria-expanded={!closed}
                      aria-label={`Fold ${one.text.slice(...one.key)}`}
                      onClick={() => toggle(position)}
                      className="flex h-5 w-6 items-center justify-center text-muted hover:text-ink"
                    >
                      <Icon name={closed ? "right" : "down"} className="size-3" />
                    </button>
                  )}
                </span>
                <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">
                  <Highlighted line={one} find={find} />
                  {closed && (
                    <span className="ml-2 rounded bg-sunken px-1.5 font-sans text-muted select-none">
                      {countOf(hidden, "line")} folded
                    </span>
                  )}
                </span>
              </div>
            );
          })}
        </div>
      </section>
    </>
  );
}

function Highlighted({ line, find }: { line: YamlLine; find: string }): ReactNode {
  const text = line.text.slice(0, LONGEST_LINE);
  const ranges = literalRanges(text, find);
  const piece = (from: number, to: number): ReactNode =>
    withMarks(
      text.slice(0, to),
      ranges.filter(([start]) => start < to),
      from,
    );
  const [keyStart, keyEnd] = line.key ?? [0, 0];
  const valueStart = line.key ? keyEnd + 1 : 0;
  const value = text.slice(valueStart);
  const tone = line.inValue
    ? undefined
    : value.trimStart().startsWith("#")
      ? "text-muted"
      : PLAIN_WORD.test(value)
        ? "text-series-4"
        : undefined;
  return (
    <>
      {piece(0, keyStart)}
      <span className="text-series-1">{piece(keyStart, valueStart)}</span>
      <span className={tone}>{piece(valueStart, text.length)}</span>
      {line.text.length > LONGEST_LINE && <Omitted characters={line.text.length - LONGEST_LINE} />}
    </>
  );
}
