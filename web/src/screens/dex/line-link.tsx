import type { VNode } from "preact";

import { link } from "../../app/route";
import { useGame } from "../../game/hooks";

/** A file and a line, as a link that opens the editor there. */
export function LineLink({ file, line }: { file: string; line: number }): VNode {
  const game = useGame();
  return (
    <a href={link(["editor"], { file, line })}>
      {game.shortName(file)}:{line}
    </a>
  );
}
