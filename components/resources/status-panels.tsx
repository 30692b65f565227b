"use client";

import type { ReactNode } from "react";
import type { ContainerStateDetail, ResourceDetail } from "@/lib/model/api/explore";
import type { Severity } from "@/lib/model/contract";
import { countOf } from "@/lib/model/format";
import { AppLink, Badge, ButtonLink, CopyButton, MiddleText, Panel, TimeText, useLinks } from "../ui";
import { RelativeLinks } from "./relative-links";

const LONGEST_MESSAGE = 20_000;

function Message({ text, label }: { text: string; label: string }): ReactNode {
  return (
    // A termination message is the end of a log, so the box opens on its last lines.
    <figure
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must do so from the keyboard
      tabIndex={0}
      aria-label={label}
      className="flex max-h-52 flex-col-reverse overflow-y-auto rounded-md border bg-sunken px-2 py-1"
    >
      <pre className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
        {text.slice(-LONGEST_MESSAGE).trimEnd()}
      </pre>
    </figure>
  );
}

/** What is amiss, where the panels of conditions and containers do not say it. */
export function Ailments({
  detail: { ailments, conditions, containers, resource },
}: {
  detail: ResourceDetail;
}): ReactNode {
  const links = useLinks();
  const others = ailments.filter(({ state }) => !conditions.some(({ type, status }) => state === `${type}=${status}`));
  if (others.length === 0 || containers.some(({ level }) => level)) return null;
  return (
    <Panel title="Health" flush>
      <ul className="divide-y">
        {others.map(({ level, state, message, since, line }) => (
          <li key={`${state} ${line}`} className="flex flex-col gap-1 px-3 py-1.5">
            <div className="flex items-center gap-2">
              <Badge tone={level} icon={level}>
                {state}
              </Badge>
              <span className="flex-1 text-right text-xs text-muted">
                {since && (
                  <>
                    since <TimeText time={since} />
                  </>
                )}
              </span>
              <ButtonLink
                variant="ghost"
                size="small"
                icon="file"
                title="Open in its file"
                aria-label={`Open ${state} in its file`}
                href={links.file(resource.path, line)}
              />
            </div>
            {message && (
              <p className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
                {message.slice(0, LONGEST_MESSAGE)}
              </p>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Conditions({ detail: { conditions, resource } }: { detail: ResourceDetail }): ReactNode {
  const links = useLinks();
  if (conditions.length === 0) return null;
  return (
    <Panel title="Conditions" flush>
      <ul className="divide-y">
        {conditions
          .toSorted((a, b) => Number(b.level !== null) - Number(a.level !== null))
          .map(({ type, status, reason, message, since, line, mentions, level }) => (
            <li key={`${type} ${line}`} className="flex flex-col gap-1 px-3 py-1.5">
              <div className="flex items-center gap-2">
                <b className="font-medium">{type}</b>
                <Badge tone={level ?? "neutral"} icon={level ?? undefined}>
                  {status}
                </Badge>
                <span title={reason ?? undefined} className="min-w-0 flex-1 truncate text-muted">
                  {reason}
                </span>
                {since && (
                  <span className="text-xs whitespace-nowrap text-muted">
                    since <TimeText time={since} />
                  </span>
                )}
                <ButtonLink
                  variant="ghost"
                  size="small"
                  icon="file"
                  title="Open in its file"
                  aria-label={`Open ${type} in its file`}
                  href={links.evidence({ path: resource.path, line, text: jsonField("type", type) })}
                />
              </div>
              {message && (
                <p className="font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
                  {message.slice(0, LONGEST_MESSAGE)}
                </p>
              )}
              {mentions.length > 0 && <RelativeLinks relatives={mentions} inline />}
            </li>
          ))}
      </ul>
    </Panel>
  );
}

function failed(state: ContainerStateDetail | null): boolean {
  return state !== null && (state.phase === "waiting" || Boolean(state.exitCode));
}

export function Containers({ detail: { containers, resource, logs } }: { detail: ResourceDetail }): ReactNode {
  const links = useLinks();
  if (containers.length === 0) return null;
  const rank = ({ level, lastState, init }: (typeof containers)[number]): number =>
    level ? 0 : failed(lastState) ? 1 : init ? 3 : 2;
  return (
    <Panel title="Containers" flush>
      <ul className="divide-y">
        {containers
          .toSorted((a, b) => rank(a) - rank(b))
          .map(({ name, init, image, ready, restarts, level, state, lastState }) => (
            <li key={name} aria-label={name} className="flex flex-col gap-1 px-3 py-1.5">
              <div className="flex min-h-6 items-center gap-2 whitespace-nowrap">
                <b className="font-medium">{name}</b>
                {init && <Badge>init</Badge>}
                {state?.phase === "running" && !ready && (
                  <Badge tone="warning" icon="warning">
                    not ready
                  </Badge>
                )}
                {restarts > 0 && <Badge tone="warning">{countOf(restarts, "restart")}</Badge>}
                <span className="flex min-w-0 flex-1 justify-end text-xs text-muted">
                  {image && <MiddleText text={image} tail={12} className="max-w-64!" />}
                </span>
                {logs.sources.some((source) => source.container === name) && (
                  <AppLink
                    aria-label={`Logs of ${name}`}
                    href={links.fresh("logs", {
                      namespace: resource.namespace,
                      pod: resource.name,
                      container: name,
                      tail: true,
                    })}
                  >
                    Logs
                  </AppLink>
                )}
              </div>
              {state && (
                <State
                  title="State"
                  state={state}
                  tone={state.phase === "running" ? "ok" : (level ?? (state.exitCode === 0 ? "ok" : "info"))}
                  path={resource.path}
                />
              )}
              {lastState && (
                <State
                  title="Last run"
                  state={lastState}
                  tone={failed(lastState) ? (level ?? "warning") : "ok"}
                  path={resource.path}
                />
              )}
            </li>
          ))}
      </ul>
    </Panel>
  );
}

function State({
  title,
  state,
  tone,
  path,
}: {
  title: string;
  tone: Severity | "ok";
  state: ContainerStateDetail;
  path: string;
}): ReactNode {
  const links = useLinks();
  const { phase, reason, exitCode, message, messageLine, startedAt, finishedAt } = state;
  const label = phase === "terminated" ? "Termination message" : "Message";
  return (
    <>
      <div className="flex min-h-6 flex-wrap items-center gap-x-2 text-xs">
        <span className="w-14 text-muted">{title}</span>
        <Badge tone={tone} icon={tone}>
          {reason ?? phase}
          {exitCode !== null && `, exit ${exitCode}`}
        </Badge>
        <span className="flex-1">
          {startedAt && <TimeText time={startedAt} />}
          {finishedAt && (
            <>
              {" "}
              to <TimeText time={finishedAt} />
            </>
          )}
        </span>
        {message && messageLine !== null && (
          <span className="flex">
            <CopyButton text={message} label={`Copy the ${label.toLowerCase()}`} />
            <ButtonLink
              variant="ghost"
              size="small"
              icon="file"
              title="Open in its file"
              aria-label={`Open the ${label.toLowerCase()} in its file`}
              href={links.evidence({ path, line: messageLine, text: jsonField("message", message) })}
            />
          </span>
        )}
      </div>
      {message && <Message text={message} label={label} />}
    </>
  );
}

/** The start of a field as JSON spells it, which finds the field in an object that was written on one line. */
function jsonField(name: string, value: string): string {
  // Go escapes more characters than JavaScript does.
  return `"${name}":"${/^[\w .,:/=()-]{0,80}/.exec(value)?.[0]}`;
}
