// What the user is asked when a save cannot go ahead. Downloading the files is always a way out.
import type { VNode } from "preact";

import type { Game } from "../game/game";
import { type Conflict, downloadFiles, keepOwnVersions } from "../game/saving";
import { Dialog } from "../ui/dialog";
import { notify, notifyFailure } from "../ui/notices";
import { Failure } from "../ui/states";
import { t } from "../words";
import { readAgain } from "./opening";

export async function downloadAndTell(game: Game, files: string[]): Promise<void> {
  const name = await downloadFiles(game, files);
  const [only] = files.length === 1 ? files : [];
  if (only === undefined) {
    notify(
      t(
        `Downloaded \`${name}\`. Unpack it in the game's folder.`,
        `Se ha descargado \`${name}\`. Descomprímelo en la carpeta del juego.`,
      ),
    );
  } else {
    const place = game.shortName(only);
    notify(
      t(
        `Downloaded. Put it in the game's folder as \`${place}\`.`,
        `Descargado. Ponlo en la carpeta del juego como \`${place}\`.`,
      ),
    );
  }
}

interface ConflictProps {
  game: Game;
  conflicts: Conflict[];
  onClose: () => void;
  onSave: () => void;
}

export function ConflictDialog({ game, conflicts, onClose, onSave }: ConflictProps): VNode {
  const files = conflicts.map((conflict) => conflict.file);

  function keepMine(): void {
    keepOwnVersions(game, conflicts);
    onSave();
  }

  function keepTheirs(): void {
    game.discard(files);
    onClose();
    void readAgain(game);
  }

  const actions = (
    <>
      <button type="button" onClick={() => void downloadAndTell(game, files).catch(notifyFailure)}>
        {t("Download my version", "Descargar mi versión")}
      </button>
      <button type="button" class="danger" onClick={keepTheirs}>
        {t("Drop my edits", "Descartar mis cambios")}
      </button>
      <button type="button" class="danger" onClick={keepMine}>
        {t("Replace with mine", "Sustituir por la mía")}
      </button>
    </>
  );
  return (
    <Dialog
      title={t("Changed by another program", "Cambiado por otro programa")}
      onClose={onClose}
      actions={actions}
    >
      <p>
        {t(
          "Nothing has been saved yet. These files changed in the folder after you began to edit them here:",
          "Aún no se ha guardado nada. Estos archivos han cambiado en la carpeta desde que empezaste a editarlos aquí:",
        )}
      </p>
      <ul>
        {conflicts.map(({ file, onDisk }) => (
          <li key={file}>
            <code>{game.shortName(file)}</code> {!onDisk && t("(deleted)", "(borrado)")}
          </li>
        ))}
      </ul>
      <p class="soft">
        {t(
          "If you replace them, the other program's changes are lost. To keep both, download your version first.",
          "Si los sustituyes, se pierden los cambios del otro programa. Para conservar ambos, descarga antes tu versión.",
        )}
      </p>
    </Dialog>
  );
}

export function RefusalDialog(props: { game: Game; reason: string; onClose: () => void }): VNode {
  const { game, reason, onClose } = props;

  function downloadInstead(): void {
    onClose();
    downloadAndTell(game, [...game.unsaved.peek().keys()]).catch(notifyFailure);
  }

  const action = (
    <button type="button" class="primary" onClick={downloadInstead}>
      {t("Download the files", "Descargar los archivos")}
    </button>
  );
  return (
    <Dialog
      title={t("Some files are not saved", "Hay archivos sin guardar")}
      onClose={onClose}
      actions={action}
    >
      <Failure message={reason} />
      <p>
        {t(
          "Your edits are still here. If a file is read-only, or open in another program, see to that and save again.",
          "Tus cambios siguen aquí. Si un archivo es de solo lectura o está abierto en otro programa, resuélvelo y guarda otra vez.",
        )}
      </p>
    </Dialog>
  );
}
