// The changed lines of one unsaved file, and the button that drops them.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useAnswer, useGame } from "../../game/hooks";
import { Dialog } from "../../ui/dialog";
import { LineChanges, type ShownLine } from "../../ui/line-changes";
import { Answered } from "../../ui/states";
import { t } from "../../words";
import { linkTo } from "./files";
import { BOM } from "./open-file";
import { Paged } from "./paged";

/** A longer stretch, such as a whole new file, is drawn in pieces. */
const MOST_LINES_AT_ONCE = 40;

function inPieces(stretch: ShownLine[]): ShownLine[][] {
  const pieces: ShownLine[][] = [];
  for (let start = 0; start < stretch.length; start += MOST_LINES_AT_ONCE) {
    pieces.push(stretch.slice(start, start + MOST_LINES_AT_ONCE));
  }
  return pieces;
}

export function ChangedFile({ file }: { file: string }): VNode {
  const game = useGame();
  const [isAsking, setIsAsking] = useState(false);
  const answer = useAnswer("file_changes", { file });
  const name = game.shortName(file);
  const isNew = !game.folder.files.has(file);
  const changesEncoding = game.unsaved.value.get(file)?.startsWith(BOM) ?? false;
  const firstChange = answer.report?.stretches[0]?.find(({ status }) => status !== "same");
  return (
    <section class="card stack" aria-label={name}>
      <div class="row">
        <h2>
          <a href={linkTo({ file, line: firstChange?.line })}>{name}</a>
        </h2>
        {isNew && <span class="tag good">{t("New file", "Archivo nuevo")}</span>}
        {changesEncoding && <span class="tag note">{t("Changes to UTF-8", "Pasa a UTF-8")}</span>}
        <button type="button" class="push danger" onClick={() => setIsAsking(true)}>
          {t("Discard…", "Descartar…")}
        </button>
      </div>
      <Answered answer={answer}>
        {({ stretches }) => (
          <Paged items={stretches.flatMap(inPieces)} pageSize={20}>
            {(lines) => <LineChanges stretches={[lines]} />}
          </Paged>
        )}
      </Answered>
      {isAsking && <Discard file={file} onClose={() => setIsAsking(false)} />}
    </section>
  );
}

function Discard({ file, onClose }: { file: string; onClose: () => void }): VNode {
  const game = useGame();
  const name = game.shortName(file);
  const actions = (
    <>
      <button type="button" autofocus onClick={onClose}>
        {t("Keep them", "Conservarlos")}
      </button>
      <button type="button" class="danger" onClick={() => game.discard([file])}>
        {t("Discard my edits", "Descartar mis cambios")}
      </button>
    </>
  );
  return (
    <Dialog title={t("Discard your edits?", "¿Descartar tus cambios?")} onClose={onClose} actions={actions}>
      <p>
        {t(
          `All that you have changed in ${name} since you last saved will be lost.`,
          `Se perderá todo lo que has cambiado en ${name} desde la última vez que guardaste.`,
        )}
      </p>
    </Dialog>
  );
}
