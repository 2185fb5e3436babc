// The game's own pictures. They go beside a name, so screen readers pass over them.
import "./sprite.css";

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { useGame } from "../game/hooks";
import { useLooks } from "./looks";
import { StandIn } from "./stand-in";

interface PictureProps {
  /** From the game's folder. */
  path: string | null | undefined;
  /** The side of its square, in pixels. Without one, CSS can give it through `--sprite-size`. */
  size?: number;
  /** What to show if there is no such picture, or if it cannot be read. */
  children?: ComponentChildren;
}

/** One of the game's pictures. Its file is read only when it comes into sight. */
export function Picture({ path, size, children }: PictureProps): VNode {
  const game = useGame();
  const frame = useRef<HTMLSpanElement>(null);
  const [read, setRead] = useState<{ path: string; address?: string }>();
  useEffect(() => {
    if (!path || !frame.current) return;
    let isWanted = true;
    const observer = new IntersectionObserver((changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      observer.disconnect();
      void game.picture(path).then((address) => isWanted && setRead({ path, address }));
    });
    observer.observe(frame.current);
    return () => {
      isWanted = false;
      observer.disconnect();
    };
  }, [game, path]);

  const shown = read?.path === path ? read : undefined;
  const isMissing = !path || (shown !== undefined && shown.address === undefined);
  return (
    <span ref={frame} class="sprite" style={size === undefined ? undefined : `--sprite-size: ${size}px`}>
      {isMissing && children}
      {shown?.address !== undefined && (
        <img
          key={shown.address}
          src={shown.address}
          alt=""
          onLoad={({ currentTarget: image }) =>
            image.classList.toggle("tall", image.naturalHeight > image.naturalWidth)
          }
          onError={() => setRead({ path: shown.path })}
        />
      )}
    </span>
  );
}

interface SpriteProps {
  /** Its ID, or `ID_1` for a form. */
  species: string;
  side?: "front" | "back" | "icon";
  /** In pixels. It is 32 for an icon, and otherwise 96. */
  size?: number;
}

/** A species as the game shows it. Where the game has no picture, a stand-in has the colours of its types. */
export function SpeciesSprite({ species, side = "front", size }: SpriteProps): VNode {
  const known = useLooks(species).species.value;
  const pictures = known.get(species);
  return (
    <Picture path={pictures?.[side] ?? pictures?.front} size={size ?? (side === "icon" ? 32 : undefined)}>
      {known.has(species) && (
        <StandIn species={species} types={pictures?.types ?? []} isFromBehind={side === "back"} />
      )}
    </Picture>
  );
}
