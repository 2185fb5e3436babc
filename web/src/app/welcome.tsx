// The first page, where a game is opened.
import "./welcome.css";

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { folderOfFiles } from "../game/folder";
import { countDrafts, DEMO_KEY, forgetGame, type KnownGame, knownGames } from "../game/storage";
import licences from "../generated/licences.txt?raw";
import { download } from "../ui/download";
import { Icon, type IconName } from "../ui/icon";
import { Loading, Sentence } from "../ui/states";
import { counted, t } from "../words";
import {
  beingOpened,
  canWriteFolders,
  open,
  openDemo,
  openDropped,
  openHandle,
  pickFolder,
  refusal,
} from "./opening";

export function Welcome(): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [isDraggedOver, setDraggedOver] = useState(false);
  const name = beingOpened.value;

  function pick(): void {
    if (canWriteFolders) void pickFolder();
    else input.current?.click();
  }

  function openPicked(field: HTMLInputElement): void {
    const files = [...(field.files ?? [])];
    // The same folder can then be picked again.
    field.value = "";
    if (files.length > 0)
      void open(files[0]?.webkitRelativePath.split("/")[0] ?? "", () => folderOfFiles(files));
  }

  function onDragOver(event: DragEvent): void {
    event.preventDefault();
    setDraggedOver(true);
  }

  function onDrop(event: DragEvent): void {
    event.preventDefault();
    setDraggedOver(false);
    const item = [...(event.dataTransfer?.items ?? [])].find((dropped) => dropped.kind === "file");
    if (item) void openDropped(item);
  }

  return (
    <div class="welcome" onDragOver={onDragOver} onDragLeave={() => setDraggedOver(false)} onDrop={onDrop}>
      <h1>{t("A workbench for your game", "Un taller para tu juego")}</h1>
      <p class="soft">
        {t(
          "Check, edit and balance a game made with Essentials, with nothing to install.",
          "Revisa, edita y equilibra un juego hecho con Essentials, sin instalar nada.",
        )}
      </p>
      <div class={isDraggedOver ? "drop-zone ready" : "drop-zone"}>
        <Icon name="folder" />
        {name === undefined ? (
          <h2>{t("Drop your game's folder here", "Suelta aquí la carpeta de tu juego")}</h2>
        ) : (
          <Loading label={t(`Reading ${name}…`, `Leyendo ${name}…`)} />
        )}
        <div class="row">
          <button type="button" class="primary" disabled={name !== undefined} onClick={pick}>
            {t("Pick the folder", "Elegir la carpeta")}
          </button>
          <button type="button" disabled={name !== undefined} onClick={() => void openDemo()}>
            {t("Try the demo", "Probar la demo")}
          </button>
        </div>
        <input
          ref={input}
          type="file"
          hidden
          {...{ webkitdirectory: true }}
          onChange={(event) => openPicked(event.currentTarget)}
        />
        <p class="soft small">
          <Icon name="lock" />{" "}
          {t("Your game never leaves this computer.", "Tu juego nunca sale de este ordenador.")}{" "}
          {!canWriteFolders &&
            t(
              "The browser may say “upload”, but nothing is sent. It cannot write to folders, so you will download what you change.",
              "Puede que el navegador diga «subir», pero no se envía nada. No puede escribir en carpetas, así que descargarás lo que cambies.",
            )}
        </p>
      </div>
      {refusal.value !== undefined && (
        <div class="callout error" role="alert">
          <strong>{t("That could not be opened as a game.", "No se ha podido abrir como juego.")}</strong>
          <p>
            <Sentence text={refusal.value} />
          </p>
        </div>
      )}
      <EarlierGames onPick={pick} />
      <Uses />
      <button
        type="button"
        class="quiet small licences"
        onClick={() => download("rulepack-licences.txt", licences)}
      >
        {t("Licences", "Licencias")}
      </button>
    </div>
  );
}

interface Earlier extends KnownGame {
  draftCount: number;
}

/** Those that can be opened with a click, and those that have unsaved edits. */
async function earlierGames(): Promise<Earlier[]> {
  const counting = (await knownGames()).map(async (known) => ({
    ...known,
    draftCount: await countDrafts(known.key),
  }));
  const games = await Promise.all(counting);
  return games.filter((game) => game.handle !== undefined || game.draftCount > 0);
}

function EarlierGames({ onPick }: { onPick: () => void }): VNode | null {
  const [games, setGames] = useState<Earlier[]>([]);
  useEffect(() => void earlierGames().then(setGames), []);

  function reopen(game: Earlier): void {
    if (game.handle) void openHandle(game.handle);
    else if (game.key === DEMO_KEY) void openDemo();
    else onPick();
  }

  async function forget(game: Earlier): Promise<void> {
    await forgetGame(game.key);
    setGames(await earlierGames());
  }

  if (games.length === 0) return null;
  return (
    <section class="card earlier">
      <h2>{t("Go on with", "Continuar con")}</h2>
      {games.map((game) => (
        <div key={game.key} class="row">
          <button type="button" onClick={() => reopen(game)}>
            <Icon name="folder" /> {game.name}
          </button>
          {game.draftCount > 0 ? (
            <span class="tag warning">
              {counted(
                game.draftCount,
                t("unsaved file", "archivo sin guardar"),
                t("unsaved files", "archivos sin guardar"),
              )}
            </span>
          ) : (
            <button
              type="button"
              class="quiet push"
              aria-label={t(`Take ${game.name} off this list`, `Quitar ${game.name} de esta lista`)}
              onClick={() => void forget(game)}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      ))}
    </section>
  );
}

function Uses(): VNode {
  const uses: [IconName, string, string][] = [
    [
      "problems",
      t("Find mistakes", "Encuentra errores"),
      t(
        "In PBS files, maps and pictures, before a player does.",
        "En los PBS, los mapas y las imágenes, antes que un jugador.",
      ),
    ],
    [
      "dex",
      t("Browse and edit", "Consulta y edita"),
      t(
        "Every species, move and trainer, with your own sprites.",
        "Cada especie, movimiento y entrenador, con tus sprites.",
      ),
    ],
    [
      "balance",
      t("Test the balance", "Prueba el equilibrio"),
      t(
        "Play thousands of battles, and see which gym is too hard.",
        "Juega miles de combates y descubre qué gimnasio es demasiado difícil.",
      ),
    ],
  ];
  return (
    <ul class="uses">
      {uses.map(([icon, title, text]) => (
        <li key={icon}>
          <Icon name={icon} />
          <strong>{title}</strong>
          <span class="soft">{text}</span>
        </li>
      ))}
    </ul>
  );
}
