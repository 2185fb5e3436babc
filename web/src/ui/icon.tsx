import type { VNode } from "preact";

/** Lines on a grid of 24 by 24. */
const SHAPES = {
  problems: "M12 4 3 20h18zM12 10v4M12 17v.01",
  editor: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  dex: "M5 18V6a2 2 0 0 1 2-2h12v12H7a2 2 0 0 0 0 4h12M9 8h6",
  battle: "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  balance: "M4 4v16h16M8 15l4-5 3 3 5-6",
  breeding: "M12 3c-4 0-7 7-7 11a7 7 0 0 0 14 0c0-4-3-11-7-11z",
  troops: "M12 3 4 6v6c0 4 3 7.5 8 9 5-1.5 8-5 8-9V6z",
  folder: "M3 6h6l2 2h10v11H3z",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  play: "M8 5v14l11-7z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  again: "M19 12a7 7 0 1 1-2.5-5.4L19 9M19 4v5h-5",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  down: "M6 9l6 6 6-6",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 9h7M12 15h7",
  lock: "M6 11h12v9H6zM9 11V8a3 3 0 0 1 6 0v3",
};

export type IconName = keyof typeof SHAPES;

/** A small drawing beside some words. Screen readers pass over it. */
export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SHAPES[name]} />
    </svg>
  );
}
