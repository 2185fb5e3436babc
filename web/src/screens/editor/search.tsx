// Finds a text in all of the game's own files.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { route, setQuery } from "../../app/route";
import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { Answered, Empty } from "../../ui/states";
import { counted, number, t } from "../../words";
import { ownFiles } from "./files";
import { type FoundLine, FoundLines } from "./found-lines";

/** The search stops here, so that a single letter does not hold up the page. */
const MOST_FOUND = 5000;

async function linesWith(game: Game, wanted: string): Promise<FoundLine[]> {
  const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const found: FoundLine[] = [];
  for (const { file } of ownFiles(game)) {
    // A file that cannot be read has a finding of its own.
    const whole = await game.textOf(file).catch(() => "");
    if (!pattern.test(whole)) continue;
    for (const [index, text] of whole.split("\n").entries()) {
      const offset = text.search(pattern);
      if (offset < 0) continue;
      const column = Array.from(text.slice(0, offset)).length + 1;
      found.push({ file, line: index + 1, column, end_column: column + Array.from(wanted).length, text });
      if (found.length === MOST_FOUND) return found;
    }
  }
  return found;
}

function summary(count: number): string {
  if (count < MOST_FOUND) return counted(count, t("line", "línea"), t("lines", "líneas"));
  return t(`The first ${number(count)} lines`, `Las primeras ${number(count)} líneas`);
}

export function Search(): VNode {
  const game = useGame();
  const field = useRef<HTMLInputElement>(null);
  const wanted = route.value.query.get("text") ?? "";
  const answer = useWork(wanted || undefined, () => linesWith(game, wanted));
  useEffect(() => field.current?.focus(), []);
  const label = t("Text to find in all files", "Texto que buscar en todos los archivos");
  return (
    <div class="card stack editor-search">
      <div class="row">
        <input
          ref={field}
          type="search"
          aria-label={label}
          placeholder={label}
          value={wanted}
          onInput={(event) => setQuery({ text: event.currentTarget.value })}
        />
        <span class="soft" role="status">
          {answer.report && summary(answer.report.length)}
        </span>
      </div>
      {wanted === "" && (
        <Empty icon="search" title={t("Search the game's files", "Busca en los archivos del juego")}>
          {t("Type an ID, a name or any other text.", "Escribe un ID, un nombre o cualquier otro texto.")}
        </Empty>
      )}
      <Answered answer={answer}>
        {(lines) =>
          lines.length > 0 ? (
            <FoundLines label={t("Lines found", "Líneas encontradas")} lines={lines} />
          ) : (
            <Empty icon="search" title={t("No line has that text", "Ninguna línea tiene ese texto")}>
              {t("Try a shorter part of it.", "Prueba con una parte más corta.")}
            </Empty>
          )
        }
      </Answered>
    </div>
  );
}
