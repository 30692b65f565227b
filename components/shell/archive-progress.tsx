import type { ReactNode } from "react";
import type { Progress } from "@/lib/model/api";
import { countOf, formatBytes } from "@/lib/model/format";
import { formatDuration, SECOND } from "@/lib/model/time";
import { ProgressBar } from "../ui";

export const PHASE_NAMES: Record<Progress["phase"], string> = {
  uploading: "Uploading",
  queued: "Waiting in the queue",
  reading: "Reading",
  storing: "Writing the index",
  analysing: "Analysing",
};

export function ArchiveProgress({ progress }: { progress: Progress | null }): ReactNode {
  if (!progress) return <ProgressBar label="Indexing" fraction={null} />;
  const { phase, totalBytes, secondsLeft, files } = progress;
  const bytes = phase === "uploading" ? progress.receivedBytes : phase === "reading" ? progress.readBytes : null;
  const details = [
    bytes !== null && (totalBytes ? `${formatBytes(bytes)} of ${formatBytes(totalBytes)}` : formatBytes(bytes)),
    files > 0 && `${countOf(files, "file")}, ${formatBytes(progress.unpackedBytes)} unpacked`,
  ];
  return (
    <div className="flex w-full flex-col gap-1.5">
      <ProgressBar label={PHASE_NAMES[phase]} fraction={bytes !== null && totalBytes ? bytes / totalBytes : null} />
      <p className="flex gap-2 text-muted">
        <span className="font-medium text-ink">{PHASE_NAMES[phase]}</span>
        <span>{details.filter(Boolean).join(" · ")}</span>
        {secondsLeft !== null && (
          <span className="ml-auto">about {formatDuration(Math.max(1, Math.ceil(secondsLeft)) * SECOND)} left</span>
        )}
      </p>
    </div>
  );
}
