// A list of lines from any files, such as those that a search has found.
import type { VNode } from "preact";

import { useGame } from "../../game/hooks";
import { LongList } from "../../ui/long-list";
import { linkTo } from "./files";

/** A piece of one line, with the whole line. */
export interface FoundLine {
  file: string;
  line: number;
  column: number;
  end_column: number;
  text: string;
}

interface Props {
  label: string;
  lines: FoundLine[];
  /** Called in place of following the link. */
  onChoose?: (line: FoundLine) => void;
}

export const ROW_HEIGHT = 30;
/** How many characters are shown before the piece, so that it is in sight even in a long line. */
const LEAD = 30;

export function FoundLines({ label, lines, onChoose }: Props): VNode {
  const game = useGame();
  function choose(event: Event, found: FoundLine): void {
    if (!onChoose) return;
    event.preventDefault();
    onChoose(found);
  }
  return (
    <LongList label={label} items={lines} rowHeight={ROW_HEIGHT}>
      {(found) => (
        <a class="list-row editor-found" href={linkTo(found)} onClick={(event) => choose(event, found)}>
          <small class="clipped" title={game.shortName(found.file)}>
            {game.shortName(found.file).replace(/\/.*\//, "/…/")}:{found.line}
          </small>
          <Excerpt found={found} />
        </a>
      )}
    </LongList>
  );
}

function Excerpt({ found }: { found: FoundLine }): VNode {
  const characters = Array.from(found.text);
  const start = found.column - 1;
  const end = found.end_column - 1;
  const before = characters.slice(Math.max(start - LEAD, 0), start).join("");
  return (
    <span class="clipped editor-mono">
      {start > LEAD ? `…${before}` : before}
      <mark>{characters.slice(start, end).join("")}</mark>
      {characters.slice(end).join("")}
    </span>
  );
}
