"use client";

import { type ReactNode, useState } from "react";
import { isZone, UTC } from "@/lib/model/zone";
import { cx, Icon, MenuItem, Popover, useView } from "../ui";

const MOST_SHOWN = 60;
/** Browsers list these under the names that the cities had before. */
const RENAMED = ["America/Nuuk", "Asia/Ho_Chi_Minh", "Asia/Kathmandu", "Asia/Kolkata", "Asia/Yangon", "Europe/Kyiv"];

export function ZonePicker(): ReactNode {
  const [{ tz }] = useView();
  return (
    <Popover
      variant="ghost"
      icon="clock"
      aria-label={`Time zone: ${tz}`}
      label={<span className="max-w-20 truncate">{tz.split("/").at(-1)?.replaceAll("_", " ")}</span>}
    >
      {(close) => <ZoneChoices close={close} />}
    </Popover>
  );
}

function ZoneChoices({ close }: { close(): void }): ReactNode {
  const [{ tz }, setView] = useView();
  const [text, setText] = useState("");
  const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const sought = text.trim().replaceAll(" ", "_");
  const found = [...new Set([UTC, local, tz, ...Intl.supportedValuesOf("timeZone"), ...RENAMED.filter(isZone)])].filter(
    (zone) => zone.toLowerCase().includes(sought.toLowerCase()),
  );
  // Browsers list one name per zone, but accept its others too.
  if (found.length === 0 && isZone(sought)) found.push(sought);

  function choose(zone: string | undefined): void {
    if (zone === undefined) return;
    setView({ tz: zone });
    close();
  }

  return (
    <div className="flex w-72 flex-col gap-1">
      <input
        aria-label="Find a time zone"
        placeholder="Find a city or region…"
        className="field"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // Closing returns the focus to the button, which the same key would press.
          event.preventDefault();
          choose(found[0]);
        }}
      />
      <div className="max-h-72 overflow-y-auto">
        {found.slice(0, MOST_SHOWN).map((zone) => (
          <MenuItem key={zone} aria-pressed={zone === tz} onClick={() => choose(zone)}>
            {zone}
            {zone === local && zone !== UTC && <span className="text-muted">this computer</span>}
            <Icon name="check" className={cx("ml-auto", zone !== tz && "invisible")} />
          </MenuItem>
        ))}
        {found.length === 0 && <p className="px-2 py-1 text-muted">No such zone</p>}
      </div>
    </div>
  );
}
