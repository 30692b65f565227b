"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type Session, signInPath } from "@/lib/model/api";
import { TokensDialog } from "../tools/tokens-dialog";
import { AppLink, api, cx, ErrorNotice, Icon, MenuItem, Popover, useApi } from "../ui";
import { AccessLogDialog } from "./access-log";
import { parseTheme, THEME_COOKIE, THEMES, type Theme } from "./theme";

export function useSession(): Session | undefined {
  return useApi("/session", {}).data;
}

export interface AppHeaderProps {
  /** After the logo: what is open, and its tabs. Without it the product's name is shown. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function AppHeader({ children, actions }: AppHeaderProps): ReactNode {
  return (
    <header className="flex min-h-11 shrink-0 items-center gap-x-2 border-b bg-panel pr-2 pl-3 max-xl:flex-wrap">
      <AppLink
        href="/"
        aria-label="Gatherline: all archives"
        title="All archives"
        className="flex h-11 shrink-0 items-center gap-2"
      >
        {/* biome-ignore lint/performance/noImgElement: a tiny vector image gains nothing from optimising */}
        <img src="/icon.svg" alt="" width={22} height={22} />
        {!children && <span className="text-base font-semibold">Gatherline</span>}
      </AppLink>
      {children}
      <div className="ml-auto flex max-w-full shrink-0 flex-wrap items-center gap-1 py-1">
        {actions}
        <ThemeMenu />
        <UserMenu named={!children} />
      </div>
    </header>
  );
}

const THEME_LOOKS = {
  system: { label: "As the system", icon: "screen" },
  light: { label: "Light", icon: "sun" },
  dark: { label: "Dark", icon: "moon" },
} as const;

const YEAR_SECONDS = 365 * 24 * 3600;

function ThemeMenu(): ReactNode {
  return (
    <Popover variant="ghost" icon="sun" aria-label="Theme">
      {(close) => <ThemeChoices close={close} />}
    </Popover>
  );
}

function ThemeChoices({ close }: { close(): void }): ReactNode {
  const [current] = useState(() => parseTheme(document.documentElement.dataset.theme));
  function choose(theme: Theme): void {
    document.documentElement.dataset.theme = theme;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent over plain HTTP
    document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    close();
  }
  return THEMES.map((theme) => (
    <MenuItem key={theme} aria-pressed={theme === current} onClick={() => choose(theme)}>
      <Icon name={THEME_LOOKS[theme].icon} />
      {THEME_LOOKS[theme].label}
      <Icon name="check" className={cx("ml-auto", theme !== current && "invisible")} />
    </MenuItem>
  ));
}

function UserMenu({ named }: { named: boolean }): ReactNode {
  const session = useSession();
  const [logOpen, setLogOpen] = useState(false);
  const [tokensOpen, setTokensOpen] = useState(false);
  const signOut = useMutation({
    mutationFn: () => api("DELETE /session", {}),
    onSuccess: () => location.assign(signInPath("/")),
  });
  if (!session || session.signIn === "none") return null;
  const { name, login, groups, admin } = session.user;
  return (
    <>
      <Popover variant="ghost" icon="user" aria-label={`Signed in as ${name}`} label={named ? name : undefined}>
        {(close) => (
          <>
            <div className="mb-1 max-w-72 border-b px-2 pt-1 pb-2 wrap-anywhere">
              <p className="font-medium">{name}</p>
              <p className="text-muted">{admin ? `${login}, admin` : login}</p>
              {groups.length > 0 && <p className="text-muted">Groups: {groups.join(", ")}</p>}
            </div>
            {admin && (
              <MenuItem
                onClick={() => {
                  close();
                  setLogOpen(true);
                }}
              >
                Access log…
              </MenuItem>
            )}
            {session.signIn === "oidc" && (
              <MenuItem
                onClick={() => {
                  close();
                  setTokensOpen(true);
                }}
              >
                Personal tokens…
              </MenuItem>
            )}
            <MenuItem onClick={() => signOut.mutate()}>Sign out</MenuItem>
            <ErrorNotice error={signOut.error} />
          </>
        )}
      </Popover>
      {tokensOpen && <TokensDialog admin={admin} onClose={() => setTokensOpen(false)} />}
      {logOpen && <AccessLogDialog onClose={() => setLogOpen(false)} />}
    </>
  );
}
