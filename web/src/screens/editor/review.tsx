// What saving would change: in what the game means, and in the lines of its files.
import type { VNode } from "preact";

import { link } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer, useGame } from "../../game/hooks";
import { Answered, Empty } from "../../ui/states";
import { counted, t } from "../../words";
import { ChangedFile } from "./changed-file";
import { marksByFile } from "./code/marks";
import { Paged } from "./paged";

type Difference = Report<"diff">["differences"][number];

export function Review(): VNode {
  const game = useGame();
  const files = [...game.unsaved.value.keys()].sort();
  const request = files.length > 0 ? { old: game.outline.value.folder, plain: true } : undefined;
  const answer = useAnswer("diff", request);
  if (files.length === 0) {
    return (
      <Empty icon="check" title={t("Everything is saved", "Todo está guardado")}>
        {t(
          "After you edit, this page shows what will change in your game when you save.",
          "Cuando edites algo, aquí verás qué cambiará en tu juego al guardar.",
        )}
      </Empty>
    );
  }
  const title = t("What changes in the game", "Qué cambia en el juego");
  return (
    <div class="editor-review">
      <section class="card stack" aria-label={title} aria-busy={answer.isLoading}>
        <h2>{title}</h2>
        <ErrorsLeft files={files} />
        <Answered answer={answer}>
          {({ differences }) =>
            differences.length > 0 ? (
              <Paged items={differences}>{(difference) => <Changed difference={difference} />}</Paged>
            ) : (
              <p class="soft">
                {t(
                  "No data and no rule changes. Your edits are to comments, layout, scenarios or lines that the game does not read.",
                  "No cambia ningún dato ni ninguna regla. Has editado comentarios, formato, escenarios o líneas que el juego no lee.",
                )}
              </p>
            )
          }
        </Answered>
      </section>
      <div class="stack">
        {files.map((file) => (
          <ChangedFile key={file} file={file} />
        ))}
      </div>
    </div>
  );
}

function ErrorsLeft({ files }: { files: string[] }): VNode | null {
  const marks = marksByFile(useGame().findings.value);
  const errors = files
    .flatMap((file) => marks.get(file) ?? [])
    .filter(({ severity }) => severity === "error");
  if (errors.length === 0) return null;
  const count = counted(errors.length, t("error", "error"), t("errors", "errores"));
  return (
    <p class="callout warning">
      {t(`These files have ${count}.`, `Estos archivos tienen ${count}.`)}{" "}
      <a href={link(["problems"])}>{t("See the problems", "Ver los problemas")}</a>
    </p>
  );
}

function tableName(table: string): string {
  const names: Record<string, string> = {
    species: t("Species", "Especie"),
    moves: t("Move", "Movimiento"),
    abilities: t("Ability", "Habilidad"),
    items: t("Item", "Objeto"),
    types: t("Type", "Tipo"),
    trainers: t("Trainer", "Entrenador"),
    trainer_types: t("Trainer type", "Tipo de entrenador"),
    encounters: t("Encounters", "Encuentros"),
    troops: t("Troop", "Tropa"),
    rules: t("Rule", "Regla"),
    pack: t("Settings", "Ajustes"),
  };
  // Any other table has the name of its file.
  return names[table] ?? table;
}

function Changed({ difference: { table, id, status, fields } }: { difference: Difference }): VNode {
  const tags = {
    added: <span class="tag good">{t("Added", "Añadido")}</span>,
    removed: <span class="tag error">{t("Removed", "Eliminado")}</span>,
    changed: <span class="tag note">{t("Changed", "Modificado")}</span>,
  };
  return (
    <article class="editor-difference">
      <div class="row">
        <h3>{id}</h3> <small>{tableName(table)}</small> <span class="push">{tags[status]}</span>
      </div>
      {fields.map(({ key, plain }, index) => (
        <p key={index}>
          <span class="soft">{key}</span>{" "}
          {plain?.removed.map((text, index) => (
            <del key={index}>{text}</del>
          ))}
          {plain && plain.removed.length > 0 && plain.added.length > 0 && " → "}
          {plain?.added.map((text, index) => (
            <ins key={index}>{text}</ins>
          ))}
        </p>
      ))}
    </article>
  );
}
