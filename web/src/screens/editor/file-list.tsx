import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useGame } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { LongList } from "../../ui/long-list";
import { SearchField } from "../../ui/search-field";
import { number, searchable, t } from "../../words";
import { marksByFile } from "./code/marks";
import { linkTo, type ListedFile } from "./files";

const ROW_HEIGHT = 30;

/** A heading, or a file. */
type Row = string | ListedFile;

function groupOf({ kind, built_in: isBuiltIn }: ListedFile): { rank: number; name: string } {
  if (isBuiltIn) return { rank: 4, name: t("Built in", "Integrados") };
  if (kind === "records") return { rank: 0, name: t("Game data (PBS)", "Datos del juego (PBS)") };
  if (kind === "rules") return { rank: 1, name: t("Rules", "Reglas") };
  if (kind === "scenarios") return { rank: 2, name: t("Scenarios", "Escenarios") };
  return { rank: 3, name: t("Other files", "Otros archivos") };
}

function withHeadings(files: ListedFile[]): Row[] {
  const sorted = files.toSorted((first, second) => groupOf(first).rank - groupOf(second).rank);
  const groups = Map.groupBy(sorted, (listed) => groupOf(listed).name);
  return [...groups].flatMap(([name, members]) => [name, ...members]);
}

export function FileList({ current }: { current: string | undefined }): VNode {
  const game = useGame();
  const [typed, setTyped] = useState("");
  const [showsBuiltIn, setShowsBuiltIn] = useState(false);
  const wanted = searchable(typed.trim());
  const files = game.outline.value.files.filter(({ file, built_in: isBuiltIn }) => {
    const isOffered = !isBuiltIn || showsBuiltIn || file === current;
    return isOffered && searchable(game.shortName(file)).includes(wanted);
  });
  const rows = withHeadings(files);
  const filterLabel = t("Find a file", "Buscar un archivo");
  return (
    <div class="card stack editor-list">
      <SearchField label={filterLabel} value={typed} onInput={setTyped} />
      {rows.length === 0 && <p class="soft">{t("No file has that name.", "Ningún archivo se llama así.")}</p>}
      <LongList
        label={t("Files", "Archivos")}
        items={rows}
        rowHeight={ROW_HEIGHT}
        current={rows.findIndex((row) => typeof row !== "string" && row.file === current)}
      >
        {(row) =>
          typeof row === "string" ? (
            // The arrow keys stop only at links, so this is one that leads nowhere.
            <a class="editor-group" tabIndex={-1}>
              {row}
            </a>
          ) : (
            <FileRow listed={row} isCurrent={row.file === current} />
          )
        }
      </LongList>
      <label class="choice small soft">
        <input
          type="checkbox"
          checked={showsBuiltIn}
          onChange={(event) => setShowsBuiltIn(event.currentTarget.checked)}
        />
        {t("Show built-in files", "Mostrar los integrados")}
      </label>
    </div>
  );
}

function FileRow({ listed, isCurrent }: { listed: ListedFile; isCurrent: boolean }): VNode {
  const game = useGame();
  const path = game.shortName(listed.file);
  // The heading already says which folder the game's own files are in.
  const name = listed.built_in ? path.replace(/^.*\//, "") : path.replace(/^(PBS|rules|tests)\//i, "");
  const marks = marksByFile(game.findings.value).get(listed.file) ?? [];
  const errors = marks.filter((mark) => mark.severity === "error").length;
  const warnings = marks.filter((mark) => mark.severity === "warning").length;
  return (
    <a class="list-row" href={linkTo(listed)} title={path} aria-current={isCurrent ? "page" : undefined}>
      {listed.built_in && <Icon name="lock" />}
      <span class="clipped">
        {name} {listed.built_in && <small>{path.replace(/\/[^/]*$/, "")}</small>}
      </span>
      {game.unsaved.value.has(listed.file) && (
        <span class="editor-unsaved" role="img" aria-label={t("unsaved", "sin guardar")} />
      )}
      <span class="push">
        <Count tone="error" count={errors} label={t("errors:", "errores:")} />{" "}
        <Count tone="warning" count={warnings} label={t("warnings:", "avisos:")} />
      </span>
    </a>
  );
}

function Count({ tone, count, label }: { tone: string; count: number; label: string }): VNode | null {
  if (count === 0) return null;
  return (
    <span class={`tag ${tone}`}>
      <span class="unseen">{label} </span>
      {number(count)}
    </span>
  );
}
