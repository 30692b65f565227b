import { load } from "js-yaml";
import { onTestFinished } from "vitest";
import { buildTimeline } from "../../analysis/timeline";
import { TimelineContext } from "../../analysis/timeline/context";
import type { Draft } from "../../analysis/timeline/draft";
import { type Files, packTar } from "../../archive/testing/pack";
import { LOG_LEVELS } from "../../model/contract";
import type { LogSource } from "../../model/logs";
import { formatTime } from "../../model/time";
import type { UploadPart } from "../../model/upload";
import { LineFlag, NO_TIME } from "../../store/tables";
import type { BuildOptions } from "../build-index";
import { bytesPart, indexParts, type TestIndex } from "./index-files";

export type Upload = Files | Buffer | UploadPart[];

/** Indexes an upload for the length of the current test. */
export async function opened(upload: Upload, options: Omit<BuildOptions, "parts" | "outDir"> = {}) {
  const parts = Array.isArray(upload)
    ? upload
    : [bytesPart("upload", Buffer.isBuffer(upload) ? upload : await packTar(upload))];
  const built = await indexParts(parts, options);
  onTestFinished(built.dispose);
  return { ...built, manifest: built.index.manifest };
}

/** Log lines as a merged view has them: each once, by time. */
export async function linesOf({ index }: TestIndex, keep: (source: LogSource) => boolean = () => true) {
  const rows = await index.database.all<
    Record<"source" | "line" | "time" | "level" | "flags", number> & { text: string }
  >(
    `SELECT source, line, time, level, flags, text FROM ${index.logRows(index.sources.filter(keep))} ORDER BY time, line`,
  );
  return rows.map(({ source, line, time, level, flags, text }) => {
    const { kind, node, namespace, pod, container, unit, run } = index.sourceById.get(source)!;
    const inferred = (flags & LineFlag.inferredLevel) !== 0;
    const when = time >= NO_TIME ? null : formatTime(time);
    return {
      time: when,
      level: LOG_LEVELS[level],
      inferred,
      kind,
      node,
      namespace,
      pod,
      container,
      unit,
      run,
      line,
      text,
    };
  });
}

export async function timelineOf({ snapshot }: TestIndex) {
  const drafts: Draft[] = [];
  for await (const batch of buildTimeline(new TimelineContext(snapshot))) drafts.push(...batch);
  return drafts;
}

export function findingsOf({ index }: TestIndex) {
  return index.json<any[]>("findings");
}

/** What must not depend on how a gather was packed: all but the places where things were found. */
export async function essenceOf(built: TestIndex) {
  const { cluster, collectedAt, counts, clusters } = built.index.manifest;
  const items = (await timelineOf(built)).map(
    ({ start, end, severity, summary }: any) => `${start} ${end} ${severity} ${summary}`,
  );
  const lines = await linesOf(built, (source) => source.kind !== "text");
  return {
    cluster,
    clusters: clusters.length,
    collectedAt,
    counts,
    timeline: items.sort(),
    lines: lines.map(({ time, level, node, pod, text }) => `${time} ${level} ${node} ${pod} ${text}`).sort(),
    findings: (await findingsOf(built)).map(({ title, severity, status, confidence, chain }) => ({
      title,
      severity,
      status,
      confidence,
      chain: chain.map(({ summary, start, node, causedBy }: any) => ({ summary, start, node, causedBy })),
    })),
  };
}

/** Changes the files whose path matches; null drops one. Throws if none does, as the test would prove nothing. */
export function edited(
  files: Files,
  paths: RegExp,
  change: (text: string, path: string) => string | Buffer | null,
): Files {
  if (!Object.keys(files).some((path) => paths.test(path))) throw new Error(`No file matches ${paths}.`);
  return Object.fromEntries(
    Object.entries(files).flatMap(([path, content]) => {
      const changed = paths.test(path) ? change(content.toString(), path) : content;
      return changed === null ? [] : [[path, changed]];
    }),
  );
}

export function renamed(files: Files, rename: (path: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [rename(path), content]));
}

export function parsed(yaml: string | Buffer): any {
  return load(yaml.toString());
}

export function json(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
