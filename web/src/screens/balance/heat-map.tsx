// Who beats whom. A few teams get a table with figures, and many get a picture with one pixel for each match.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { go } from "../../app/route";
import { number, percent, t } from "../../words";
import { matchLink } from "./match";
import type { Overview } from "./runs";

const MOST_IN_TABLE = 16;

interface Cell {
  row: number;
  column: number;
}

interface Props {
  overview: Overview<"tournament">;
}

interface MapProps extends Props {
  cursor: Cell;
  onPoint: (cell: Cell) => void;
}

/** The red, green, blue and opacity of a score. The card shows through, so it suits both themes. */
function colourOf(score: number, fullOpacity: number): [number, number, number, number] {
  const opacity = Math.abs(2 * score - 1) * fullOpacity;
  return score > 0.5 ? [47, 116, 222, opacity] : [224, 116, 24, opacity];
}

export function HeatMap({ overview }: Props): VNode {
  const { teams } = overview.report;
  const last = teams.length - 1;
  const [pointed, setPointed] = useState<Cell>({ row: 0, column: 1 });
  const inMap = (place: number): number => Math.min(Math.max(place, 0), last);
  const cursor = { row: inMap(pointed.row), column: inMap(pointed.column) };
  const { row, column } = cursor;
  const href = matchLink(teams[row]?.id ?? "", teams[column]?.id ?? "", overview.report);

  function onKeyDown(event: KeyboardEvent): void {
    const targets: Record<string, Cell> = {
      ArrowUp: { row: row - 1, column },
      ArrowDown: { row: row + 1, column },
      ArrowLeft: { row, column: column - 1 },
      ArrowRight: { row, column: column + 1 },
    };
    const target = targets[event.key];
    if (target) setPointed(target);
    else if (event.key === "Enter") go(href);
    else return;
    event.preventDefault();
  }

  const Drawing = teams.length > MOST_IN_TABLE ? Picture : Table;
  const title = t("Who beats whom", "Quién gana a quién");
  return (
    <div class="card stack">
      <h2>{title}</h2>
      <p class="soft small">
        {t(
          "Each cell is the row's score against the column, the strongest first. Blue wins and orange loses, so blue below the diagonal is an upset. Point at a cell or use the arrow keys. A click or Enter opens its match.",
          "Cada casilla son los puntos de la fila contra la columna, de más fuerte a más débil. El azul gana y el naranja pierde: un azul bajo la diagonal es una sorpresa. Señala una casilla o usa las flechas. Un clic o Intro abre su enfrentamiento.",
        )}
      </p>
      <div class="balance-heat scroll" role="group" aria-label={title} tabIndex={0} onKeyDown={onKeyDown}>
        <div onClick={({ target }) => (target as Element).matches("tbody td, canvas") && go(href)}>
          <Drawing overview={overview} cursor={cursor} onPoint={setPointed} />
        </div>
      </div>
      <p class="balance-readout" aria-live="polite">
        {readout(overview, cursor)}
      </p>
    </div>
  );
}

function readout({ report }: Overview<"tournament">, { row, column }: Cell): string {
  const team = report.teams[row];
  const foe = report.teams[column];
  if (!team || !foe) return "";
  const played = report.matches.find(({ teams }) => teams.includes(team.id) && teams.includes(foe.id));
  if (!played || team === foe) return team.name;
  const [wins, losses] = played.teams[0] === team.id ? played.wins : played.wins.toReversed();
  return t(
    `${team.name} against ${foe.name}: ${wins ?? 0} won, ${losses ?? 0} lost, ${played.draws} drawn.`,
    `${team.name} contra ${foe.name}: gana ${wins ?? 0}, pierde ${losses ?? 0} y empata ${played.draws}.`,
  );
}

function Table({ overview, cursor, onPoint }: MapProps): VNode {
  const { teams } = overview.report;
  return (
    <table aria-label={t("Scores", "Puntos")}>
      <thead>
        <tr>
          <td />
          {teams.map((team, column) => (
            <th key={team.id} scope="col" title={team.name}>
              {column + 1}
              <span class="unseen">{team.name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {teams.map((team, row) => (
          <tr key={team.id}>
            <th scope="row" class="clipped" title={team.id}>
              {row + 1}. {team.name}
            </th>
            {overview.teams[row]?.scores.map((score, column) => (
              <td
                key={column}
                class={row === cursor.row && column === cursor.column ? "balance-cursor" : undefined}
                style={{
                  background: score === null ? "var(--page)" : `rgba(${colourOf(score, 0.55).join()})`,
                }}
                onPointerEnter={() => onPoint({ row, column })}
              >
                {score !== null && (teams.length > 8 ? number(100 * score) : percent(score))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Picture({ overview, cursor, onPoint }: MapProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const count = overview.teams.length;
  useLayoutEffect(() => {
    const image = new ImageData(count, count);
    for (const [row, team] of overview.teams.entries()) {
      for (const [column, score] of team.scores.entries()) {
        if (score !== null) image.data.set(colourOf(score, 200), 4 * (row * count + column));
      }
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [overview]);

  function point(event: PointerEvent): void {
    const side = (canvas.current?.clientWidth ?? count) / count;
    onPoint({ row: Math.floor(event.offsetY / side), column: Math.floor(event.offsetX / side) });
  }

  const share = (cells: number): string => `${(100 * cells) / count}%`;
  return (
    <div class="balance-picture">
      <canvas ref={canvas} width={count} height={count} onPointerMove={point} onPointerDown={point} />
      <span style={{ top: share(cursor.row), height: share(1), insetInline: 0 }} />
      <span style={{ left: share(cursor.column), width: share(1), insetBlock: 0 }} />
    </div>
  );
}
