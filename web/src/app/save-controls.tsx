// The save button, and its shortcut.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { EngineError } from "../engine/engine";
import type { Game } from "../game/game";
import { Queue } from "../game/queue";
import { type Conflict, conflictsWithPicked, saveToFolder } from "../game/saving";
import { notify, notifyFailure } from "../ui/notices";
import { counted, messageOf, t } from "../words";
import { link } from "./route";
import { ConflictDialog, downloadAndTell, RefusalDialog } from "./save-dialogs";

/** A form takes a value when the user leaves its field, and a shortcut does not leave it. */
export function finishTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus();
}

export function SaveControls({ game }: { game: Game }): VNode {
  const [conflicts, setConflicts] = useState<Conflict[]>([]);
  const [refusal, setRefusal] = useState<string>();
  const [saves] = useState(() => new Queue());
  const handle = game.folder.handle;
  const count = game.unsaved.value.size;

  /** A save that is asked for during another waits for it, and then takes what was typed meanwhile. */
  function save(): Promise<void> {
    return saves.add(saveNow);
  }

  async function saveNow(): Promise<void> {
    await game.formChanges.finished();
    const files = [...game.unsaved.peek().keys()];
    if (files.length === 0) return;
    setConflicts([]);
    try {
      if (handle) await saveAndTell(handle, files.length);
      else await downloadUnlessConflicts(files);
    } catch (error) {
      // What the engine refuses cannot be downloaded either.
      if (error instanceof EngineError) notifyFailure(error);
      else setRefusal(messageOf(error));
    }
  }

  async function downloadUnlessConflicts(files: string[]): Promise<void> {
    const found = conflictsWithPicked(game);
    setConflicts(found);
    if (found.length === 0) await downloadAndTell(game, files);
  }

  async function saveAndTell(folder: FileSystemDirectoryHandle, fileCount: number): Promise<void> {
    const found = await saveToFolder(game, folder);
    setConflicts(found);
    if (found.length > 0) return;
    notify(
      `${counted(fileCount, t("file saved", "archivo guardado"), t("files saved", "archivos guardados"))}.`,
    );
  }

  useEffect(() => {
    function saveAtShortcut(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      if (event.repeat) return;
      finishTyping();
      void save();
    }
    addEventListener("keydown", saveAtShortcut);
    return () => removeEventListener("keydown", saveAtShortcut);
  }, [game]);

  return (
    <>
      {count > 0 && (
        <a
          class="save-state"
          href={link(["editor", "review"])}
          title={t("Review the changes", "Revisar los cambios")}
        >
          {counted(count, t("unsaved file", "sin guardar"), t("unsaved files", "sin guardar"))}
        </a>
      )}
      {/* It takes a click even so, since the click may be what ends the typing of a first value. */}
      <button
        type="button"
        class="primary"
        title="Ctrl+S"
        aria-disabled={count === 0}
        onClick={() => void save()}
      >
        {handle ? t("Save", "Guardar") : t("Download", "Descargar")}
      </button>
      {refusal !== undefined && (
        <RefusalDialog game={game} reason={refusal} onClose={() => setRefusal(undefined)} />
      )}
      {conflicts.length > 0 && (
        <ConflictDialog
          game={game}
          conflicts={conflicts}
          onClose={() => setConflicts([])}
          onSave={() => void save()}
        />
      )}
    </>
  );
}
