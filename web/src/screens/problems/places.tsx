// Says where something is: in a text file, which the editor opens, or in RPG Maker.
import type { VNode } from "preact";

import { link } from "../../app/route";
import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { LineChanges, type ShownLine } from "../../ui/line-changes";
import { t } from "../../words";
import type { Finding } from "./finding";

/** A finding's own place, or one of its related places. */
export type Place = Pick<Finding, "file" | "line" | "marked" | "event" | "script">;
type GameEvent = NonNullable<Finding["event"]>;

const LINES_AROUND = 2;

/** The address of a line in the editor, if its file is one that the editor has. */
export function editorLink(game: Game, file: string, line: number, column = 1): string | undefined {
  const isListed = game.outline.value.files.some((listed) => listed.file === file);
  return isListed ? link(["editor"], { file, line, column }) : undefined;
}

export function placeName(game: Game, { file, line, event }: Place): string {
  if (!event) return `${game.shortName(file)}:${line}`;
  if (!event.map) return t(`Common event ${event.number}`, `Evento común ${event.number}`);
  return t(
    `Map ${event.map.number}, event ${event.number}`,
    `Mapa ${event.map.number}, evento ${event.number}`,
  );
}

/** A file and a line, as a link if the editor can open it. `script` is a title in RPG Maker's script editor. */
export function FilePlace(place: { file: string; line?: number | null; script?: string | null }): VNode {
  const game = useGame();
  const file = place.script
    ? t(`Script “${place.script}”`, `Script «${place.script}»`)
    : game.shortName(place.file);
  const name = place.line ? `${file}:${place.line}` : file;
  const href = editorLink(game, place.file, place.line ?? 1);
  return href ? <a href={href}>{name}</a> : <span class="soft">{name}</span>;
}

function pointedLine(text: string, { line, marked }: Place): ShownLine {
  return { status: "same", line, text, marked: marked ? [marked.column - 1, marked.end_column - 1] : [0, 0] };
}

/** The lines around a place. Its section's header comes first, since that tells which record this is. */
function stretchesAround(text: string, place: Place): ShownLine[][] {
  const lines = text.split(/\r?\n/);
  const shown = (index: number): ShownLine => {
    const text = lines[index] ?? "";
    return index + 1 === place.line ? pointedLine(text, place) : { status: "same", line: index + 1, text };
  };
  const first = Math.max(place.line - 1 - LINES_AROUND, 0);
  const near = lines.slice(first, place.line + LINES_AROUND).map((_, offset) => shown(first + offset));
  const header = lines.slice(0, place.line).findLastIndex((line) => line.startsWith("["));
  if (header < 0 || header >= first) return [near];
  return header === first - 1 ? [[shown(header), ...near]] : [[shown(header)], near];
}

export function LinesAround({ place }: { place: Place }): VNode | null {
  const game = useGame();
  const { report } = useWork(editorLink(game, place.file, 1) && place.file, async () => ({
    file: place.file,
    text: await game.textOf(place.file),
  }));
  if (typeof place.script === "string")
    return <LineChanges stretches={[[pointedLine(place.script, place)]]} />;
  if (report?.file !== place.file) return null;
  return <LineChanges stretches={stretchesAround(report.text, place)} />;
}

/** How to reach an event in RPG Maker, which writes the numbers of maps and events with three digits. */
export function EventDirections({ event }: { event: GameEvent }): VNode {
  const numbered = (id: number, name: string): string => `${String(id).padStart(3, "0")}: ${name}`;
  const [x = 0, y = 0] = event.position?.map(Number) ?? [];
  const steps = event.map
    ? [
        [t("Map", "Mapa"), numbered(event.map.number, event.map.name)],
        [t("Square", "Casilla"), `x ${x}, y ${y}`],
        [t("Event", "Evento"), numbered(event.number, event.name)],
        [t("Page", "Página"), String(event.page)],
      ]
    : [
        [t("Window", "Ventana"), t("Database (F9), Common Events", "Base de datos (F9), Eventos comunes")],
        [t("Common event", "Evento común"), numbered(event.number, event.name)],
      ];
  return (
    <dl class="problems-directions">
      {steps.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
