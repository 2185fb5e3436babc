import type { VNode } from "preact";
import { useEffect, useId, useMemo, useState } from "preact/hooks";

import { useGame } from "../../game/hooks";
import { Dialog } from "../../ui/dialog";
import { download } from "../../ui/download";
import { notify, notifyFailure } from "../../ui/notices";
import { Failure } from "../../ui/states";
import { messageOf, t } from "../../words";
import { type Step, zipWiki } from "./wiki-zip";

/** Asks how the wiki should be, and then downloads it. Closing it cancels the work. */
export function ExportDialog({ onClose }: { onClose: () => void }): VNode {
  const game = useGame();
  const formId = useId();
  const [title, setTitle] = useState("");
  const [noSpoilers, setNoSpoilers] = useState(false);
  const [step, setStep] = useState<Step>();
  const [failure, setFailure] = useState<string>();
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), [closing]);

  async function exportWiki(): Promise<void> {
    setFailure(undefined);
    const request = { title: title.trim() || undefined, no_spoilers: noSpoilers };
    const { parts, unread } = await zipWiki(game, request, closing.signal, setStep);
    const name = `${game.name} wiki.zip`;
    download(name, ...parts);
    if (unread > 0) {
      notifyFailure(
        t(
          `The wiki lacks pictures that could not be read (${unread}). Open the game again, and export once more.`,
          `A la wiki le faltan imágenes que no se han podido leer (${unread}). Abre otra vez el juego y vuelve a exportar.`,
        ),
      );
    } else {
      notify(
        t(`Unpack \`${name}\`, and open \`index.html\`.`, `Descomprime \`${name}\` y abre \`index.html\`.`),
      );
    }
    onClose();
  }

  const actions = (
    <>
      <button type="button" onClick={onClose}>
        {t("Cancel", "Cancelar")}
      </button>
      <button type="submit" form={formId} class="primary" disabled={step !== undefined}>
        {t("Download", "Descargar")}
      </button>
    </>
  );
  return (
    <Dialog title={t("Export the wiki", "Exportar la wiki")} onClose={onClose} actions={actions}>
      <p>
        {t(
          "A site for your players, with the game's pictures and your unsaved edits. It opens from disk, or from any web host.",
          "Un sitio para tus jugadores, con las imágenes del juego y tus cambios sin guardar. Se abre desde el disco o desde cualquier alojamiento web.",
        )}
      </p>
      <form
        id={formId}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          exportWiki().catch((error: unknown) => {
            setStep(undefined);
            setFailure(messageOf(error));
          });
        }}
      >
        <label class="field">
          <span>{t("Title", "Título")}</span>
          <input
            type="text"
            value={title}
            placeholder={t("The game's own title", "El título del juego")}
            disabled={step !== undefined}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </label>
        <label class="choice">
          <input
            type="checkbox"
            checked={noSpoilers}
            disabled={step !== undefined}
            onChange={() => setNoSpoilers(!noSpoilers)}
          />
          {t(
            "No spoilers: leave out trainers, legendary species and gifts",
            "Sin spoilers: omitir entrenadores, especies legendarias y regalos",
          )}
        </label>
      </form>
      {step && (
        <label class="field">
          <span role="status">
            {step.stage === "pages"
              ? t("Making the pages…", "Creando las páginas…")
              : t("Packing the pages and pictures…", "Empaquetando las páginas y las imágenes…")}
          </span>
          <progress key={step.share === undefined} class="dex-progress" value={step.share} />
        </label>
      )}
      {failure !== undefined && <Failure message={failure} />}
    </Dialog>
  );
}
