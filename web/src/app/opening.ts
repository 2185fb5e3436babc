// Opens and closes games. One is open at a time.
import { signal } from "@preact/signals";

import { demoFolder, type Folder, folderOfEntry, folderOfHandle } from "../game/folder";
import { Game } from "../game/game";
import { conflictsWithPicked } from "../game/saving";
import { isOutOfDate } from "../game/snapshot";
import { DEMO_KEY, knownGame, rememberGame } from "../game/storage";
import { notify, notifyFailure } from "../ui/notices";
import { counted, messageOf, t } from "../words";
import { go, link } from "./route";

export const openGame = signal<Game | undefined>(undefined);
/** The name of the folder that is being read, if one is. */
export const beingOpened = signal<string | undefined>(undefined);
/** Why the last folder could not be opened. */
export const refusal = signal<string | undefined>(undefined);

/** Where the tab notes which game it has open. */
const OPEN_IN_TAB = "rulepack.open";

export const canWriteFolders = "showDirectoryPicker" in window;

export async function open(name: string, list: () => Folder | Promise<Folder>): Promise<void> {
  if (beingOpened.value !== undefined) return;
  beingOpened.value = name;
  refusal.value = undefined;
  try {
    const game = await Game.open(await list());
    await rememberGame(game.key, game.folder);
    sessionStorage.setItem(OPEN_IN_TAB, game.key);
    openGame.value = game;
    tellOfDrafts(game);
  } catch (error) {
    refusal.value = reasonOf(error);
  }
  beingOpened.value = undefined;
}

function reasonOf(error: unknown): string {
  switch (error instanceof DOMException && error.name) {
    case "NotFoundError":
      return t(
        "That folder has been moved, renamed or deleted. Pick it where it is now.",
        "Esa carpeta se ha movido, renombrado o borrado. Elígela donde esté ahora.",
      );
    // A Chromium without the folder picker, such as Brave, says this of a folder dropped on a page from disk.
    case "EncodingError":
      return t(
        "This browser cannot read a dropped folder. Press “Pick the folder”.",
        "Este navegador no puede leer una carpeta que se suelta. Pulsa «Elegir la carpeta».",
      );
    default:
      return messageOf(error);
  }
}

function tellOfDrafts(game: Game): void {
  const count = game.unsaved.value.size;
  if (count === 0) return;
  const files = counted(count, t("file", "archivo"), t("files", "archivos"));
  const news = t(
    `Your unsaved edits to ${files} are back.`,
    `Se han recuperado tus cambios sin guardar de ${files}.`,
  );
  // Without a handle, two games whose folders have one name cannot be told apart.
  const isOfThisGame = game.folder.handle !== undefined || conflictsWithPicked(game).length === 0;
  const doubt = t(
    "They began from other files, perhaps those of another game with this folder's name. Review them first.",
    "Partían de otros archivos, quizá de otro juego cuya carpeta se llama igual. Revísalos antes de seguir.",
  );
  if (isOfThisGame) notify(news);
  else notifyFailure(`${news} ${doubt}`);
}

export function openDemo(): Promise<void> {
  return open("demo", demoFolder);
}

export function openHandle(handle: FileSystemDirectoryHandle): Promise<void> {
  return open(handle.name, async () => {
    if ((await handle.requestPermission({ mode: "read" })) === "granted") return folderOfHandle(handle);
    throw new Error(
      t(
        "The browser did not let rulepack read the folder. Open it again, and allow that.",
        "El navegador no ha dejado a rulepack leer la carpeta. Ábrela otra vez y permítelo.",
      ),
    );
  });
}

export async function pickFolder(): Promise<void> {
  try {
    await openHandle(await showDirectoryPicker({ id: "game" }));
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) refusal.value = messageOf(error);
  }
}

export async function openDropped(item: DataTransferItem): Promise<void> {
  // The item can be read only before the first `await`.
  const entry = item.webkitGetAsEntry();
  const handle = canWriteFolders ? await item.getAsFileSystemHandle() : null;
  if (handle instanceof FileSystemDirectoryHandle) return openHandle(handle);
  if (entry?.isDirectory) return open(entry.name, () => folderOfEntry(entry as FileSystemDirectoryEntry));
  refusal.value = t(
    "That is a file. Drop the game's whole folder. If the game is in a zip, unpack it first.",
    "Eso es un archivo. Suelta la carpeta entera del juego. Si el juego está en un zip, descomprímelo antes.",
  );
}

/** Opens what this tab had open, if the browser allows that with no question. */
export async function reopenAfterReload(): Promise<void> {
  const key = sessionStorage.getItem(OPEN_IN_TAB);
  if (key === null) return;
  if (key === DEMO_KEY) return openDemo();
  const handle = (await knownGame(key))?.handle;
  if (handle && (await handle.queryPermission({ mode: "read" })) === "granted") await openHandle(handle);
}

/** Goes back to the first page. Unsaved edits wait there until the game is opened again. */
export function closeGame(): void {
  const warning = t(
    "The browser has not kept your unsaved edits. Close the game and lose them?",
    "El navegador no ha conservado tus cambios sin guardar. ¿Cerrar el juego y perderlos?",
  );
  if (openGame.value?.drafts.areKept.value === false && !confirm(warning)) return;
  openGame.value?.close();
  openGame.value = undefined;
  sessionStorage.removeItem(OPEN_IN_TAB);
  go(link([]));
}

/** Takes in what the user did elsewhere: in another tab with this game, in RPG Maker or in a text editor. */
export async function catchUp(game: Game): Promise<void> {
  const hasOtherEdits = await game.drafts.reload();
  await readAgain(game, true);
  if (hasOtherEdits) await game.check();
}

const waitingReadings = new WeakMap<Game, { onlyIfChanged: boolean }>();

/** Reads the folder again. With `onlyIfChanged`, that is only if another program has changed a file that was read. */
export async function readAgain(game: Game, onlyIfChanged = false): Promise<void> {
  const handle = game.folder.handle;
  if (!handle) return;
  // A reading that has begun may have passed the change already, so only one that still waits can serve this call too.
  const waiting = waitingReadings.get(game);
  if (waiting) {
    waiting.onlyIfChanged &&= onlyIfChanged;
    return;
  }
  const reading = { onlyIfChanged };
  waitingReadings.set(game, reading);
  try {
    await game.diskWork.add(async () => {
      waitingReadings.delete(game);
      if (reading.onlyIfChanged && !(await isOutOfDate(game.snapshot, game.folder))) return;
      await game.readAgain(await folderOfHandle(handle));
      notify(t("The game's folder has been read again.", "Se ha vuelto a leer la carpeta del juego."));
    });
  } catch (error) {
    notifyFailure(reasonOf(error));
  }
}
