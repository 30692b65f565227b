"use client";

import type { ReactNode } from "react";
import { messageOf } from "@/lib/model/errors";
import { ApiError } from "./api";
import { TONE_CLASS, type Tone } from "./badge";
import { Button } from "./button";
import { cx } from "./cx";
import { Icon, type IconName } from "./icon";
import { useOwnFailure } from "./own-failures";

export function Spinner(): ReactNode {
  return (
    <span
      aria-hidden="true"
      className="inline-block size-3.5 shrink-0 rounded-full border-2 border-line-strong border-t-accent motion-safe:animate-spin"
    />
  );
}

export function Loading({ label = "Loading…" }: { label?: string }): ReactNode {
  return (
    <div role="status" data-loading className="flex flex-1 items-center justify-center gap-2 p-8 text-muted">
      <Spinner />
      {label}
    </div>
  );
}

export interface EmptyStateProps {
  title: string;
  icon?: IconName;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ title, icon, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1.5 p-8 text-center">
      {icon && <Icon name={icon} className="size-6 text-muted" />}
      <p className="text-base font-medium">{title}</p>
      {children && <div className="max-w-xl wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-2 flex gap-2">{action}</div>}
    </div>
  );
}

export interface ErrorStateProps {
  error: unknown;
  title?: string;
  onRetry?(): void;
}

export function RetryButton({ error, onRetry }: Omit<ErrorStateProps, "title">): ReactNode {
  // Loading a page while signed out leads through signing in and back to it.
  if (error instanceof ApiError && error.status === 401)
    return <Button onClick={() => location.reload()}>Sign in again</Button>;
  return onRetry && <Button onClick={() => onRetry()}>Try again</Button>;
}

export function ErrorState({ error, title = "This could not be loaded", onRetry }: ErrorStateProps): ReactNode {
  useOwnFailure(error);
  return (
    <div role="alert" className="flex flex-1 flex-col">
      <EmptyState icon="warning" title={title} action={<RetryButton error={error} onRetry={onRetry} />}>
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}

export interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** Shows a request's loading and error states, and its children once there is an answer. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading />;
}

export function Notice({
  tone,
  children,
  className,
}: {
  tone: Tone;
  children: ReactNode;
  className?: string;
}): ReactNode {
  return (
    <div
      role={tone === "critical" ? "alert" : undefined}
      className={cx("flex items-start gap-2 px-3 py-1.5", TONE_CLASS[tone], className ?? "rounded-md")}
    >
      <Icon name={tone === "neutral" ? "info" : tone} className="mt-[3px]" />
      <div className="min-w-0 flex-1 wrap-anywhere text-ink">{children}</div>
    </div>
  );
}

/** Why an action failed; nothing while it has not. */
export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  return error ? <Notice tone="critical">{withCode(messageOf(error))}</Notice> : null;
}

/** Messages are written for terminals too, with commands between backticks. */
export function withCode(message: string): ReactNode[] {
  return message
    .split(/`([^`]+)`/)
    .map((part, position) => (position % 2 === 0 ? part : <code key={part}>{part}</code>));
}

/** `fraction` is null while the length of the work is unknown. */
export function ProgressBar({ label, fraction }: { label: string; fraction: number | null }): ReactNode {
  const percent = fraction === null ? undefined : Math.floor(Math.min(1, fraction) * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className={cx(
          "h-full rounded-full bg-accent transition-[width]",
          fraction === null && "opacity-50 motion-safe:animate-pulse",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
