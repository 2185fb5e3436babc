import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";

import { number, t } from "../../words";

interface Props<Item> {
  items: readonly Item[];
  pageSize?: number;
  children: (item: Item, index: number) => ComponentChildren;
}

/** Draws the first items of a list whose rows differ in height, and more of them on request. */
export function Paged<Item>({ items, pageSize = 100, children }: Props<Item>): VNode {
  const [shown, setShown] = useState(pageSize);
  const left = number(items.length - shown);
  return (
    <>
      {items.slice(0, shown).map((item, index) => (
        <Fragment key={index}>{children(item, index)}</Fragment>
      ))}
      {items.length > shown && (
        <button type="button" onClick={() => setShown(shown + pageSize)}>
          {t(`Show more (${left} left)`, `Mostrar más (quedan ${left})`)}
        </button>
      )}
    </>
  );
}
