// Previews fixes, and makes them as unsaved edits.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import { edited } from "../../game/edits";
import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { Dialog } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { LineChanges } from "../../ui/line-changes";
import { notify } from "../../ui/notices";
import { Answered } from "../../ui/states";
import { counted, number, t } from "../../words";
import type { Finding } from "./finding";
import { type Edit, previewOf } from "./preview";

/** The edits of one file, and the text that they were made for. */
interface FileFix {
  file: string;
  before: string;
  edits: Edit[];
}

/** How many changes of a file are drawn at first, and how many more at each click. */
const FIRST_SHOWN = 5;
const MORE_SHOWN = 200;

const lastFix = signal<{ file: string; before: string; after: string }[]>([]);

function apply(game: Game, fixes: FileFix[]): void {
  const changes = fixes.map(({ file, before, edits }) => ({ file, before, after: edited(before, edits) }));
  game.setTexts(Object.fromEntries(changes.map(({ file, after }) => [file, after])));
  lastFix.value = changes;
  notify(
    t("Fixed. Press Save to write it to your game.", "Corregido. Pulsa Guardar para escribirlo en tu juego."),
  );
}

/** It is offered only while the fixed files are just as the fix left them, so it can lose no later edit. */
export function UndoFix(): VNode | null {
  const game = useGame();
  const changes = lastFix.value;
  const isIntact = changes.every(({ file, after }) => game.unsaved.value.get(file) === after);
  if (changes.length === 0 || !isIntact) return null;
  const undo = (): void => {
    game.setTexts(Object.fromEntries(changes.map(({ file, before }) => [file, before])));
    lastFix.value = [];
    notify(t("The fix was undone.", "Se ha deshecho la corrección."));
  };
  return (
    <button type="button" onClick={undo}>
      {t("Undo the last fix", "Deshacer la última corrección")}
    </button>
  );
}

function Preview({ fix, isNamed }: { fix: FileFix; isNamed: boolean }): VNode {
  const game = useGame();
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const stretches = useMemo(() => previewOf(fix.before, fix.edits), [fix]);
  const left = number(stretches.length - limit);
  return (
    <>
      {isNamed && <h3 class="small">{game.shortName(fix.file)}</h3>}
      <LineChanges stretches={stretches.slice(0, limit)} />
      {stretches.length > limit && (
        <button type="button" class="quiet" onClick={() => setLimit(limit + MORE_SHOWN)}>
          {t(`Show more changes (${left} left)`, `Mostrar más cambios (quedan ${left})`)}
        </button>
      )}
    </>
  );
}

export function OneFix(props: { finding: Finding; isStale: boolean; onApplied: () => void }): VNode | null {
  const game = useGame();
  const edits = props.finding.edits ?? [];
  // Edits that are out of date must not meet the newer text.
  const { report: fixes, isLoading } = useWork(JSON.stringify([edits, props.isStale]), async () => {
    if (props.isStale) return [];
    const byFile = [...Map.groupBy(edits, (edit) => edit.file)];
    return Promise.all(
      byFile.map(async ([file, edits]) => ({ file, edits, before: await game.textOf(file) })),
    );
  });
  if (!fixes || fixes.length === 0) return null;

  const isSafe = props.finding.fix === "safe";
  const applyIt = (): void => {
    apply(game, fixes);
    props.onApplied();
  };
  return (
    <div class="stack problems-fix">
      <div class="row">
        <h3>{isSafe ? t("Safe fix", "Corrección segura") : t("Suggested fix", "Corrección sugerida")}</h3>
        <span class="small soft">
          {isSafe
            ? t("You can have meant only this.", "Solo has podido querer decir esto.")
            : t("It is a guess, so read it first.", "Es una suposición: léela antes.")}
        </span>
        <button type="button" class="primary push" disabled={props.isStale || isLoading} onClick={applyIt}>
          <Icon name="check" />
          {t("Apply this fix", "Aplicar esta corrección")}
          {edits.length > 1 && ` (${counted(edits.length, "", t("changes", "cambios"))})`}
        </button>
      </div>
      {fixes.map((fix) => (
        <Preview key={fix.file} fix={fix} isNamed={fixes.length > 1 || fix.file !== props.finding.file} />
      ))}
    </div>
  );
}

export function SafeFixes({ findings }: { findings: Finding[] }): VNode {
  const [isOpen, setOpen] = useState(false);
  const count = findings.filter((finding) => finding.fix === "safe" && finding.edits?.length !== 0).length;
  return (
    <>
      {count > 0 && (
        <button type="button" onClick={() => setOpen(true)}>
          <Icon name="check" />
          {t("Review the safe fixes", "Revisar las correcciones seguras")}
          <span class="tag good">{number(count)}</span>
        </button>
      )}
      {isOpen && <SafeFixesDialog onClose={() => setOpen(false)} />}
    </>
  );
}

async function safeFixesOf(game: Game): Promise<{ fixes: FileFix[]; skipped: string[] }> {
  const report = await game.ask("check", { fix: true });
  const { folder, files } = game.outline.peek();
  const fixes: FileFix[] = [];
  for (const { file: path, edits } of report.fixes?.files ?? []) {
    // A fix names its file from the game's folder, and the disk may spell `PBS` in another case.
    const listed = files.find(({ file }) => game.shortName(file).toLowerCase() === path.toLowerCase());
    const file = listed?.file ?? `${folder}/${path}`;
    fixes.push({ file, edits, before: await game.textOf(file) });
  }
  return { fixes, skipped: report.fixes?.skipped ?? [] };
}

function SafeFixesDialog({ onClose }: { onClose: () => void }): VNode {
  const game = useGame();
  const answer = useWork("safe fixes", () => safeFixesOf(game));
  const fixes = answer.report?.fixes ?? [];
  const editCount = fixes.flatMap((fix) => fix.edits).length;
  const applyAll = (): void => {
    apply(game, fixes);
    onClose();
  };
  const actions = (
    <>
      <button type="button" onClick={onClose}>
        {t("Cancel", "Cancelar")}
      </button>
      <button
        type="button"
        class="primary"
        disabled={editCount === 0 || answer.isLoading || game.isChecking.value}
        onClick={applyAll}
      >
        {t("Apply", "Aplicar")} {counted(editCount, t("change", "cambio"), t("changes", "cambios"))}
      </button>
    </>
  );
  return (
    <Dialog title={t("Safe fixes", "Correcciones seguras")} onClose={onClose} actions={actions} isWide>
      <p class="soft" tabIndex={0}>
        {t(
          "Each of these can mean only one thing. No other line changes, and nothing is written until you save.",
          "Cada una solo puede significar una cosa. No cambia ninguna otra línea, y no se escribe nada hasta que guardes.",
        )}
      </p>
      <Answered answer={answer}>
        {({ skipped }) => (
          <>
            {fixes.map((fix) => (
              <Preview key={fix.file} fix={fix} isNamed />
            ))}
            {skipped.length > 0 && (
              <p class="callout warning">
                {t(
                  "These files are left alone, because their encoding or their line ends are damaged: ",
                  "Estos archivos no se tocan, porque su codificación o sus finales de línea están dañados: ",
                )}
                {skipped.map((file) => game.shortName(file)).join(", ")}
              </p>
            )}
          </>
        )}
      </Answered>
    </Dialog>
  );
}
