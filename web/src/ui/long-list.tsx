import { type ComponentChildren, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props<Item> {
  label: string;
  items: readonly Item[];
  /** In pixels. Every row has the same. */
  rowHeight: number;
  /** The index of a row to keep in sight, such as the chosen one. */
  current?: number;
  /** Draws a row. Its first link or button is what the arrow keys move between. Tab need stop at only one row. */
  children: (item: Item, index: number, isTabStop: boolean) => ComponentChildren;
}

/** Rows beyond each edge, so that scrolling and Tab never meet a gap. */
const SPARE_ROWS = 10;

/** A list of any length that fills its parent, and draws only the rows in sight. */
export function LongList<Item>({ label, items, rowHeight, current, children }: Props<Item>): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [toFocus, setToFocus] = useState<{ index: number }>();

  function reveal(index: number): void {
    const element = frame.current;
    if (!element) return;
    const lowest = index * rowHeight;
    const highest = lowest + rowHeight - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, highest), lowest);
    setTop(element.scrollTop);
  }

  useLayoutEffect(() => {
    if (current !== undefined && current >= 0) reveal(current);
    else setTop(frame.current?.scrollTop ?? 0);
  }, [current, items.length]);

  useLayoutEffect(() => {
    const row = frame.current?.querySelector(`[aria-posinset="${(toFocus?.index ?? -1) + 1}"]`);
    row?.querySelector<HTMLElement>("a, button")?.focus({ preventScroll: true });
  }, [toFocus]);

  function moveFocus(event: KeyboardEvent): void {
    const row = (event.target as Element).closest("[aria-posinset]");
    const index = Number(row?.getAttribute("aria-posinset") ?? 0) - 1;
    const page = Math.floor((frame.current?.clientHeight ?? 0) / rowHeight);
    const targets: Record<string, number> = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      PageDown: index + page,
      PageUp: index - page,
      Home: 0,
      End: items.length - 1,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = Math.min(Math.max(target, 0), items.length - 1);
    reveal(next);
    setToFocus({ index: next });
  }

  const first = Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS);
  // No list is taller than the screen, so its own height need not be watched.
  const count = Math.ceil(Math.max(screen.height, innerHeight) / rowHeight) + 2 * SPARE_ROWS;
  const isCurrentDrawn = current !== undefined && current >= first && current < first + count;
  const tabStop = isCurrentDrawn ? current : Math.min(Math.ceil(top / rowHeight), items.length - 1);
  return (
    <div
      ref={frame}
      class="long-list"
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={moveFocus}
    >
      <ul aria-label={label} style={{ height: `${items.length * rowHeight}px` }}>
        {items.slice(first, first + count).map((item, offset) => {
          const index = first + offset;
          const place = { top: `${index * rowHeight}px`, height: `${rowHeight}px` };
          return (
            <li key={index} aria-posinset={index + 1} aria-setsize={items.length} style={place}>
              {children(item, index, index === tabStop)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
