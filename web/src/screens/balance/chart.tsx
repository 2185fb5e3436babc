// The frame of a chart: its scales, its grid and the names of its axes.
import type { ComponentChildren, VNode } from "preact";

const LEFT = 62;
const TOP = 14;
const RIGHT_MARGIN = 14;
const FOOT = 42;

export interface Axis {
  title: string;
  low: number;
  high: number;
  ticks: number[];
  write: (value: number) => string;
}

/** An axis that holds all the values, with about `tickCount` whole, round ticks. */
export function axisOf(title: string, values: number[], tickCount: number): Axis {
  const least = Math.min(...values);
  const most = Math.max(...values);
  const roughStep = Math.max((most - least) / tickCount, 1);
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = ([1, 2, 5].find((digit) => digit * power >= roughStep) ?? 10) * power;
  // The margin keeps a dot off the edge.
  const margin = Math.max((most - least) * 0.04, 0.5);
  const low = least - margin;
  const high = most + margin;
  const ticks = [];
  for (let tick = Math.ceil(low / step) * step; tick <= high; tick += step) ticks.push(tick);
  return { title, low, high, ticks, write: String };
}

/** Where values are drawn. In SVG, y grows downwards. */
export interface Plot {
  x: (value: number) => number;
  y: (value: number) => number;
  top: number;
  bottom: number;
}

interface Props {
  label: string;
  width: number;
  height: number;
  x: Axis;
  y: Axis;
  children: (plot: Plot) => ComponentChildren;
}

export function Chart({ label, width, height, x, y, children }: Props): VNode {
  const right = width - RIGHT_MARGIN;
  const bottom = height - FOOT;
  const plot: Plot = {
    x: (value) => LEFT + ((right - LEFT) * (value - x.low)) / (x.high - x.low),
    y: (value) => bottom - ((bottom - TOP) * (value - y.low)) / (y.high - y.low),
    top: TOP,
    bottom,
  };
  return (
    <svg class="balance-chart" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={label}>
      {y.ticks.map((tick) => (
        <g key={tick}>
          <path class="balance-grid" d={`M${LEFT} ${plot.y(tick)}H${right}`} />
          <text class="balance-end" x={LEFT - 7} y={plot.y(tick)}>
            {y.write(tick)}
          </text>
        </g>
      ))}
      {x.ticks.map((tick) => (
        <text key={tick} x={plot.x(tick)} y={bottom + 13}>
          {x.write(tick)}
        </text>
      ))}
      <text x={(LEFT + right) / 2} y={height - 9}>
        {x.title}
      </text>
      <text transform={`translate(9 ${(TOP + bottom) / 2}) rotate(-90)`}>{y.title}</text>
      {children(plot)}
    </svg>
  );
}

/** A line through points, as its `points` attribute. */
export function through(points: [number, number][]): string {
  return points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}

/** A dot with a number in it. */
export function Mark({
  x,
  y,
  number,
  title,
}: {
  x: number;
  y: number;
  number: number;
  title: string;
}): VNode {
  return (
    <g class="balance-mark">
      <title>{title}</title>
      <circle cx={x} cy={y} r={number > 99 ? 11 : 9} />
      <text x={x} y={y}>
        {number}
      </text>
    </g>
  );
}

/** The name of each line, by the class that colours it. */
export function Legend({ names }: { names: Record<string, string> }): VNode {
  return (
    <p class="balance-legend small">
      {Object.entries(names).map(([look, name]) => (
        <span key={look} class={look}>
          {name}
        </span>
      ))}
    </p>
  );
}
