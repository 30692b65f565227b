import type { ReactNode } from "react";
import { cx, Kbd, Popover } from "@/components/ui";

const CONTROLS: readonly (readonly [keys: readonly string[], action: string])[] = [
  [["W", "S"], "Zoom in or out at the pointer, or else at the selection"],
  [["Ctrl + wheel"], "The same"],
  [["A", "D"], "Move left or right; or drag"],
  [["F"], "Fit the selection, or everything"],
  [[",", "."], "Previous or next item in the lane, or link in the chain"],
  [["T"], "Go to the table of items"],
  [["Esc"], "Clear the selection"],
  [["Double-click"], "Zoom to an item"],
  [["Drag the ruler"], "Select a range, to zoom or add a note"],
];

const LEGEND: readonly (readonly [look: string, sign: string, meaning: string])[] = [
  ["bg-critical-fill text-on-accent", "◆", "Critical: down, degraded, failed"],
  ["bg-warning-fill text-[#241700]", "▲", "Warning"],
  ["border border-info-fill bg-info-soft text-info", "", "Changing: starting, updating"],
  ["border border-ok-fill bg-ok-soft text-ok", "", "Healthy"],
  ["text-muted", "ı ıı ı", "Events; a line joins first and last"],
  ["border-b-2 border-critical-fill", "", "Error and warning log lines"],
  ["hatched border", "", "No source covers this time"],
];

export function Help(): ReactNode {
  return (
    <Popover variant="ghost" size="small" icon="unknown" label="Keys" aria-label="Keys and legend">
      {() => (
        <div className="flex flex-wrap gap-6 p-2 text-xs">
          <dl className="grid grid-cols-[max-content_1fr] content-start items-center gap-x-3 gap-y-1.5">
            {CONTROLS.map(([keys, action]) => (
              <div key={action} className="contents">
                <dt className="flex gap-1">
                  {keys.map((key) => (
                    <Kbd key={key}>{key}</Kbd>
                  ))}
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
          <ul className="flex flex-col gap-2">
            {LEGEND.map(([look, sign, meaning]) => (
              <li key={meaning} className="flex items-center gap-2">
                <span aria-hidden="true" className={cx("flex h-4 w-9 items-center rounded-sm px-1 text-[9px]", look)}>
                  {sign}
                </span>
                {meaning}
              </li>
            ))}
          </ul>
        </div>
      )}
    </Popover>
  );
}
