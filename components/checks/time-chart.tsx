"use client";

import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import type { Micros } from "@/lib/model/time";
import { wallClock, zoneLabel } from "@/lib/model/zone";
import { useZone } from "../ui";

export interface Axes {
  /** Both give CSS percentages. */
  x(time: Micros): string;
  y(value: number): string;
}

export interface TimeChartProps {
  label: string;
  from: Micros;
  to: Micros;
  most: number;
  format(value: number): string;
  height?: number;
  children(axes: Axes): ReactNode;
}

const TIME_TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Axes for marks over time. Everything is placed in percentages, so the chart needs no measuring. */
export function TimeChart({ label, from, to, most, format, height = 180, children }: TimeChartProps): ReactNode {
  const zone = useZone();
  const values = scaleLinear([0, most || 1], [100, 0]).nice(3);
  const times = scaleLinear([from, to], [0, 100]);
  const axes: Axes = { x: (time) => `${times(time)}%`, y: (value) => `${values(value)}%` };
  return (
    <div className="pt-3 pr-4 pb-7 pl-20 text-xs">
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot draw */}
      <svg role="group" aria-label={label} width="100%" height={height} className="overflow-visible">
        {values
          .ticks(3)
          .filter(Number.isInteger)
          .map((value) => (
            <g key={value}>
              <line x2="100%" y1={axes.y(value)} y2={axes.y(value)} className="stroke-line" />
              <text x={-8} y={axes.y(value)} dy="0.35em" textAnchor="end" className="fill-muted">
                {format(value)}
              </text>
            </g>
          ))}
        {TIME_TICKS.map((share) => {
          const time = Math.round((from + share * (to - from)) / 1e6) * 1e6;
          const clock = wallClock(time, zone);
          return (
            <text
              key={share}
              x={`${share * 100}%`}
              y="100%"
              dy="1.5em"
              textAnchor={share === 0 ? "start" : share === 1 ? "end" : "middle"}
              className={share % 1 ? "fill-muted max-md:hidden" : "fill-muted"}
            >
              {share % 1 === 0 ? `${clock} ${zoneLabel(time, zone)}` : clock.slice(11)}
            </text>
          );
        })}
        {children(axes)}
      </svg>
    </div>
  );
}
