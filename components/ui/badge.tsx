import type { ReactNode } from "react";
import { cx } from "./cx";
import { Icon, type IconName } from "./icon";

export type Tone = "critical" | "warning" | "info" | "ok" | "note" | "neutral";

export const TONE_CLASS: Record<Tone, string> = {
  critical: "bg-critical-soft text-critical",
  warning: "bg-warning-soft text-warning",
  info: "bg-info-soft text-info",
  ok: "bg-ok-soft text-ok",
  note: "bg-note-soft text-note",
  neutral: "bg-sunken text-muted",
};

export interface BadgeProps {
  tone?: Tone;
  icon?: IconName;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon, title, children }: BadgeProps): ReactNode {
  return (
    <span
      title={title}
      className={cx(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 align-middle font-sans text-xs font-medium whitespace-nowrap",
        TONE_CLASS[tone],
      )}
    >
      {icon && <Icon name={icon} className="size-3" />}
      {children}
    </span>
  );
}

const SEVERITY_TONES = new Map<string, Tone & IconName>([
  ["critical", "critical"],
  ["fatal", "critical"],
  ["error", "critical"],
  ["warning", "warning"],
  ["info", "info"],
  ["ok", "ok"],
]);

/** A severity or log level, told by word and shape as well as colour. */
export function SeverityBadge({ severity, children }: { severity: string; children?: ReactNode }): ReactNode {
  const tone = SEVERITY_TONES.get(severity);
  return (
    <Badge tone={tone} icon={tone}>
      {children ?? severity}
    </Badge>
  );
}
