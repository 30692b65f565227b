"use client";

import { type ReactNode, useRef, useState } from "react";

const [LEAST, MOST] = [12, 80];
const KEY_STEPS: Record<string, number> = { ArrowUp: 5, ArrowDown: -5 };

/** The lower part of a flex column, with an edge to drag. Its height is a percentage of the column's. */
export function BottomPanel({ initial, children }: { initial: number; children: ReactNode }): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<number | null>(null);
  const share = chosen ?? initial;
  const resize = (percent: number): void => setChosen(Math.min(MOST, Math.max(LEAST, percent)));
  return (
    <div ref={panel} className="relative flex shrink-0 border-t border-line-strong" style={{ height: `${share}%` }}>
      <hr
        tabIndex={0}
        aria-label="Height of the table"
        aria-valuenow={Math.round(share)}
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        className="absolute inset-x-0 -top-1 z-20 h-1.5 cursor-row-resize touch-none border-0 hover:bg-accent/40"
        onKeyDown={({ key }) => key in KEY_STEPS && resize(share + (KEY_STEPS[key] ?? 0))}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientY }) => {
          const column = panel.current?.parentElement?.getBoundingClientRect();
          if (column && currentTarget.hasPointerCapture(pointerId))
            resize((100 * (column.bottom - clientY)) / column.height);
        }}
      />
      {children}
    </div>
  );
}
