import type { VNode } from "preact";

import { Picture } from "../../ui/sprite";
import { StandIn } from "../../ui/stand-in";
import type { Listing } from "./kinds";

interface Props {
  entry: Listing | undefined;
  path: string | null | undefined;
  size: number;
}

/** A picture of an entry. A species that has none gets a stand-in. */
export function Portrait({ entry, path, size }: Props): VNode {
  return (
    <Picture path={path} size={size}>
      {entry?.kind === "species" && <StandIn species={entry.id} types={entry.types} />}
    </Picture>
  );
}
