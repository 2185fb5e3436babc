import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { number, t } from "../../words";

const FIRST_ROWS = 60;
/** Drawing more than this at once would stall the page. */
const MORE_ROWS = 300;

/** The start of a long list, and a button that shows more of it for as long as there is more. */
export function useFirstRows<Row>(all: Row[]): { rows: Row[]; showMore: VNode | undefined } {
  const [count, setCount] = useState(FIRST_ROWS);
  const left = number(all.length - count);
  const button = (
    <button type="button" class="dex-more" onClick={() => setCount(count + MORE_ROWS)}>
      {t(`Show more (${left} left)`, `Ver más (quedan ${left})`)}
    </button>
  );
  return { rows: all.slice(0, count), showMore: all.length > count ? button : undefined };
}
