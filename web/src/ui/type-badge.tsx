import "./sprite.css";

import type { VNode } from "preact";

import { useLooks } from "./looks";

/** Above this luminance, black has more contrast than white. */
const LIGHT = 0.18;

/** The luminance of `#rrggbb`, from 0 to 1, as WCAG defines it. */
function luminance(colour: string): number {
  const channel = (at: number): number => {
    const share = parseInt(colour.slice(at, at + 2), 16) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
}

/** A type's name, on the game's colour for it. `type` is its ID. */
export function TypeBadge({ type }: { type: string }): VNode {
  const look = useLooks().types.value.get(type);
  const background = look?.colour;
  const style = background && { background, color: luminance(background) > LIGHT ? "#000" : "#fff" };
  return (
    <span class="type-badge" style={style}>
      {look?.name ?? type}
    </span>
  );
}
