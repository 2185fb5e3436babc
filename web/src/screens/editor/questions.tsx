// The dialogs that open over a file: renaming, choosing a place, and choosing a fix.
import type { VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";

import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { Dialog } from "../../ui/dialog";
import { notify, notifyFailure } from "../../ui/notices";
import { Answered, Failure, Sentence } from "../../ui/states";
import { counted, messageOf, number, t } from "../../words";
import { type FoundLine, FoundLines, ROW_HEIGHT } from "./found-lines";
import type { OpenFile, Question } from "./open-file";

interface Props<Kind extends Question["kind"]> {
  open: OpenFile;
  question: Extract<Question, { kind: Kind }>;
  onClose: () => void;
}

export function Questions({ open }: { open: OpenFile }): VNode | null {
  const question = open.question.value;
  const close = (): void => void (open.question.value = undefined);
  // A dialog that closes gives the focus back with the caret at the top. CodeMirror undoes that only if it hears in time.
  useLayoutEffect(() => {
    if (!question && open.view?.hasFocus) open.view.focus();
  }, [question]);
  if (!question) return null;
  if (question.kind === "rename") return <Rename open={open} question={question} onClose={close} />;
  if (question.kind === "places") return <Places open={open} question={question} onClose={close} />;
  return <Fixes open={open} question={question} onClose={close} />;
}

function Rename({ open, question, onClose }: Props<"rename">): VNode {
  const game = useGame();
  const formId = useId();
  const [newName, setNewName] = useState(question.name);
  const [isWorking, setIsWorking] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [warning, setWarning] = useState<string>();

  async function rename(): Promise<void> {
    const request = { file: open.listed.file, ...question.at, new_name: newName.trim() };
    const report = await game.ask("rename", request);
    // The user has closed the dialog, and may have typed since.
    if (open.question.peek() !== question) return;
    await game.applyEdits(report.edits);
    const places = counted(report.edits.length, t("place", "sitio"), t("places", "sitios"));
    // Ctrl+Z would take it back in this file alone.
    notify(
      t(
        `Renamed in ${places}. To undo that in every file, rename it back.`,
        `Renombrado en ${places}. Para deshacerlo en todos los archivos, vuelve a renombrarlo.`,
      ),
    );
    if (report.warning) setWarning(report.warning);
    else onClose();
  }

  function submit(event: Event): void {
    event.preventDefault();
    setIsWorking(true);
    setFailure(undefined);
    rename()
      .catch((error: unknown) => setFailure(messageOf(error)))
      .finally(() => setIsWorking(false));
  }

  const title = t(`Rename ${question.name}`, `Renombrar ${question.name}`);
  if (warning !== undefined) {
    return (
      <Dialog key="done" title={title} onClose={onClose}>
        <p class="callout warning">
          <Sentence text={warning} />
        </p>
      </Dialog>
    );
  }
  const action = (
    <button class="primary" form={formId} disabled={isWorking || newName.trim() === question.name}>
      {isWorking ? t("Working…", "Trabajando…") : t("Rename", "Renombrar")}
    </button>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={action}>
      <form id={formId} onSubmit={submit}>
        <label class="field">
          <span>{t("New name", "Nombre nuevo")}</span>
          <input
            autofocus
            required
            spellcheck={false}
            value={newName}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setNewName(event.currentTarget.value)}
          />
        </label>
      </form>
      <p class="soft">
        {t(
          "It changes in all data, rule and scenario files. The name that players see stays the same.",
          "Cambia en todos los archivos de datos, reglas y escenarios. El nombre que ven los jugadores no cambia.",
        )}
      </p>
      {failure !== undefined && <Failure message={failure} />}
    </Dialog>
  );
}

async function withTheirLines(game: Game, places: Omit<FoundLine, "text">[]): Promise<FoundLine[]> {
  const linesByFile = new Map<string, string[]>();
  for (const file of new Set(places.map((place) => place.file))) {
    linesByFile.set(file, (await game.textOf(file)).split("\n"));
  }
  return places.map((place) => ({ ...place, text: linesByFile.get(place.file)?.[place.line - 1] ?? "" }));
}

function Places({ open, question, onClose }: Props<"places">): VNode {
  const game = useGame();
  const { title, places } = question;
  const answer = useWork(title, () => withTheirLines(game, places));
  function choose(place: FoundLine): void {
    onClose();
    open.leaveFor(place);
  }
  return (
    <Dialog title={`${title} (${number(places.length)})`} onClose={onClose} isWide>
      <Answered answer={answer}>
        {(lines) => (
          <div class="editor-places" style={{ height: `${lines.length * ROW_HEIGHT}px` }}>
            <FoundLines label={title} lines={lines} onChoose={choose} />
          </div>
        )}
      </Answered>
    </Dialog>
  );
}

function Fixes({ question, onClose }: Props<"fixes">): VNode {
  const game = useGame();
  return (
    <Dialog title={t("Choose a fix", "Elige una corrección")} onClose={onClose}>
      {question.actions.map(({ title, safe, edits }, index) => (
        <button
          key={index}
          type="button"
          class="editor-fix"
          autofocus={index === 0}
          onClick={() => void game.applyEdits(edits).catch(notifyFailure).finally(onClose)}
        >
          <span>
            <Sentence text={title} />
          </span>
          <span class={safe ? "tag good" : "tag warning"}>
            {safe ? t("Safe", "Segura") : t("Check it afterwards", "Revísala después")}
          </span>
        </button>
      ))}
    </Dialog>
  );
}
