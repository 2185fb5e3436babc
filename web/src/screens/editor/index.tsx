import "./editor.css";

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { link, route } from "../../app/route";
import type { Game } from "../../game/game";
import { useGame } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { Screen } from "../../ui/screen";
import { Empty } from "../../ui/states";
import { number, t } from "../../words";
import { FileList } from "./file-list";
import { FileView } from "./file-view";
import { linkTo, type NewKind } from "./files";
import { NewFileDialog } from "./new-file";
import { Review } from "./review";
import { Scenarios } from "./scenarios";
import { Search } from "./search";

/** The file that was shown last, to come back to. */
const lastFiles = new WeakMap<Game, string>();

function chosenFile(game: Game): string | undefined {
  const named = route.value.query.get("file");
  if (named !== null) lastFiles.set(game, named);
  const last = lastFiles.get(game);
  return named ?? game.outline.value.files.find(({ file }) => file === last)?.file;
}

export function EditorScreen(): VNode {
  const game = useGame();
  const [newKind, setNewKind] = useState<NewKind>();
  const file = chosenFile(game);
  const unsavedCount = game.unsaved.value.size;
  const reviewLabel = t("Review changes", "Revisar cambios");
  const parts = [
    { id: "search", label: t("Search", "Buscar"), contents: <Search /> },
    {
      id: "scenarios",
      label: t("Scenarios", "Escenarios"),
      contents: <Scenarios onNew={() => setNewKind("scenarios")} />,
    },
    {
      id: "review",
      label: unsavedCount > 0 ? `${reviewLabel} (${number(unsavedCount)})` : reviewLabel,
      contents: <Review />,
    },
  ];
  const part = parts.find(({ id }) => id === route.value.path[1]);
  const tabs = [
    { label: t("Files", "Archivos"), href: file ? linkTo({ file }) : link(["editor"]), isCurrent: !part },
    ...parts.map(({ id, label }) => ({ label, href: link(["editor", id]), isCurrent: id === part?.id })),
  ];
  const newFile = (
    <button type="button" onClick={() => setNewKind("rules")}>
      <Icon name="plus" /> {t("New file", "Archivo nuevo")}
    </button>
  );
  return (
    <Screen title={t("Editor", "Editor")} tabs={tabs} actions={newFile} fills={!part || part.id === "search"}>
      {part?.contents ?? (
        <div class="split editor-split">
          <FileList current={file} />
          {file === undefined ? <NoFile /> : <FileView key={file} file={file} />}
        </div>
      )}
      {newKind && <NewFileDialog firstKind={newKind} onClose={() => setNewKind(undefined)} />}
    </Screen>
  );
}

function NoFile(): VNode {
  return (
    <div class="card editor-file">
      <Empty icon="editor" title={t("Choose a file", "Elige un archivo")}>
        <p>
          {t(
            "Mistakes are underlined as you type, and every other screen shows your changes at once. Nothing is written until you save.",
            "Los errores se subrayan mientras escribes, y las demás pantallas muestran tus cambios al momento. No se escribe nada hasta que guardes.",
          )}
        </p>
      </Empty>
    </div>
  );
}
