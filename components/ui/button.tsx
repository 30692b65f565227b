import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { cx } from "./cx";
import { Icon, type IconName } from "./icon";

const VARIANTS = {
  default: "border-line-strong bg-panel text-ink hover:bg-hover",
  primary: "border-accent bg-accent text-on-accent hover:opacity-90",
  ghost: "border-transparent text-muted hover:bg-hover hover:text-ink",
  danger: "border-critical bg-critical text-on-accent hover:opacity-90",
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: "small" | "normal";
  /** Without children, give an aria-label too. */
  icon?: IconName;
}

function buttonClass({ variant = "default", size = "normal" }: ButtonLook = {}, iconOnly = false): string {
  return cx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap",
    "disabled:pointer-events-none disabled:opacity-50",
    "aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent",
    size === "small" ? "h-6 text-xs" : "h-7 text-sm",
    iconOnly ? "aspect-square" : size === "small" ? "px-2" : "px-2.5",
    VARIANTS[variant],
  );
}

export type ButtonProps = ButtonLook & ComponentProps<"button">;

export function Button({ variant, size, icon, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      title={children ? undefined : rest["aria-label"]}
      className={cx(buttonClass({ variant, size }, !children), className)}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A link within the application. Nothing is prefetched: a table may hold hundreds. */
export function AppLink({ className = "link", ...rest }: ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} className={className} {...rest} />;
}

export function ButtonLink(props: ButtonLook & ComponentProps<typeof Link>): ReactNode {
  const { variant, size, icon, className, children, ...rest } = props;
  return (
    <AppLink className={cx(buttonClass({ variant, size }, !children), className)} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </AppLink>
  );
}

/** Saves what a route gives. */
export function DownloadLink({ size, children, ...rest }: Pick<ButtonLook, "size"> & ComponentProps<"a">): ReactNode {
  return (
    <a download className={buttonClass({ size })} {...rest}>
      <Icon name="download" />
      {children}
    </a>
  );
}

export interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange(value: Value): void;
}

/** One choice of a few, all in sight. */
export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="inline-flex h-7 shrink-0 rounded-md border bg-sunken p-px">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="rounded-[5px] px-2.5 whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-panel aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line-strong"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
