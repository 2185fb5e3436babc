// Writes the unsaved files to the game's folder, or hands them to the user as a download.
//
// - The engine makes the bytes, so each file keeps its encoding and all that was not edited.
// - A file that is not on disk as it was when its editing began is never written without asking.
import { zipSync } from "fflate";

import { download } from "../ui/download";
import { t } from "../words";
import type { Game } from "./game";
import { areSameBytes } from "./snapshot";
import type { Draft } from "./storage";

type Bytes = Uint8Array<ArrayBuffer>;

/** An unsaved file, ready to be written. */
interface Ready {
  file: string;
  text: string;
  bytes: Bytes;
}

/** A file that was changed both here and by another program. */
export interface Conflict {
  file: string;
  /** Undefined if it was removed. */
  onDisk: Uint8Array | undefined;
}

/** Every file is made before any is written, so one that cannot be made stops the whole save. */
async function prepare(game: Game, files: string[]): Promise<Ready[]> {
  const ready: Ready[] = [];
  for (const file of files) {
    const text = game.unsaved.peek().get(file);
    if (text === undefined) continue;
    const report = await game.ask("file_bytes", { file });
    const bytes = Uint8Array.from(atob(report.bytes), (character) => character.charCodeAt(0));
    ready.push({ file, text, bytes });
  }
  return ready;
}

async function handleOf(
  top: FileSystemDirectoryHandle,
  file: string,
  create: boolean,
): Promise<FileSystemFileHandle> {
  const folders = file.split("/").slice(1);
  const name = folders.pop() ?? "";
  let folder = top;
  for (const inner of folders) folder = await folder.getDirectoryHandle(inner, { create });
  return folder.getFileHandle(name, { create });
}

async function bytesOnDisk(top: FileSystemDirectoryHandle, file: string): Promise<Bytes | undefined> {
  try {
    const handle = await handleOf(top, file, false);
    const contents = await handle.getFile();
    return new Uint8Array(await contents.arrayBuffer());
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw error;
  }
}

async function findConflicts(
  game: Game,
  top: FileSystemDirectoryHandle,
  ready: Ready[],
): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  for (const { file, bytes } of ready) {
    const onDisk = await bytesOnDisk(top, file);
    const base = game.drafts.byFile.peek().get(file)?.base;
    if (!areSameBytes(onDisk, base) && !areSameBytes(onDisk, bytes)) conflicts.push({ file, onDisk });
  }
  return conflicts;
}

async function write(game: Game, top: FileSystemDirectoryHandle, { file, bytes }: Ready): Promise<void> {
  const handle = await handleOf(top, file, true);
  // The browser writes to another file, and `close` puts that in this one's place.
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();

  game.folder.files.set(file, () => handle.getFile());
  game.snapshot.times.set(file, (await handle.getFile()).lastModified);
}

/** Tells the game of all the written files at once, since it loads itself again each time that it is told. */
async function noteWritten(game: Game, written: Ready[]): Promise<void> {
  if (written.length === 0) return;
  await game.noteOnDisk(new Map(written.map(({ file, bytes }) => [file, bytes])));
  const changes: [string, Draft | undefined][] = [];
  for (const { file, text, bytes } of written) {
    // What was typed during the save is still unsaved.
    const latest = game.unsaved.peek().get(file) ?? text;
    changes.push([file, latest === text ? undefined : { text: latest, base: bytes }]);
  }
  game.drafts.change(changes);
}

/** Saves every unsaved file. If there are conflicts, it writes nothing and gives them. */
export async function saveToFolder(game: Game, top: FileSystemDirectoryHandle): Promise<Conflict[]> {
  if ((await top.requestPermission({ mode: "readwrite" })) !== "granted") {
    throw new Error(
      t(
        "The browser did not let rulepack write to the folder. Save again and allow it, or download the files.",
        "El navegador no ha dejado a rulepack escribir en la carpeta. Guarda otra vez y permítelo, o descarga los archivos.",
      ),
    );
  }
  return game.diskWork.add(async () => {
    const files = [...game.unsaved.peek().keys()];
    game.beingSaved = files;
    try {
      return await writeUnlessConflicts(game, top, files);
    } finally {
      game.beingSaved = [];
      void game.check();
    }
  });
}

/** After such a save, the page could not open the game to mend it. */
async function refuseIfUnopenable(game: Game): Promise<void> {
  const reason = await game.whyUnopenable();
  if (reason === undefined) return;
  throw new Error(
    t(
      `With these edits the game would not open again. Correct this first: ${reason}`,
      `Con estos cambios el juego no volvería a abrirse. Corrige esto antes: ${reason}`,
    ),
  );
}

async function writeUnlessConflicts(
  game: Game,
  top: FileSystemDirectoryHandle,
  files: string[],
): Promise<Conflict[]> {
  await refuseIfUnopenable(game);
  const ready = await prepare(game, files);
  const conflicts = await findConflicts(game, top, ready);
  if (conflicts.length > 0) return conflicts;
  const written: Ready[] = [];
  try {
    for (const file of ready) {
      await write(game, top, file);
      written.push(file);
    }
  } finally {
    // The files before one that failed are saved all the same.
    await noteWritten(game, written);
  }
  return [];
}

/** The conflicts that a page can know of without a handle: those with the folder as it was last picked. */
export function conflictsWithPicked(game: Game): Conflict[] {
  const conflicts: Conflict[] = [];
  for (const [file, { base, downloaded }] of game.drafts.byFile.peek()) {
    const onDisk = game.snapshot.contents.get(file);
    const isOwnDownload = downloaded !== undefined && areSameBytes(onDisk, downloaded);
    if (!areSameBytes(onDisk, base) && !isOwnDownload) conflicts.push({ file, onDisk });
  }
  return conflicts;
}

/** Lets the next save replace what the user has been told is on disk. A later change there is a new conflict. */
export function keepOwnVersions(game: Game, conflicts: Conflict[]): void {
  const changes: [string, Draft][] = [];
  for (const { file, onDisk } of conflicts) {
    const text = game.unsaved.peek().get(file);
    if (text !== undefined) changes.push([file, { text, base: onDisk }]);
  }
  game.drafts.change(changes);
}

function noteDownloaded(game: Game, ready: Ready[]): void {
  const changes: [string, Draft][] = [];
  for (const { file, bytes } of ready) {
    const draft = game.drafts.byFile.peek().get(file);
    if (!draft) continue;
    // If the last download is on disk by now, the edits go on from that.
    const isOnDisk = draft.downloaded && areSameBytes(game.snapshot.contents.get(file), draft.downloaded);
    changes.push([
      file,
      { text: draft.text, base: isOnDisk ? draft.downloaded : draft.base, downloaded: bytes },
    ]);
  }
  game.drafts.change(changes);
}

/** Downloads one file as it is, or several as a zip that unpacks over the game's folder. Gives the download's name. */
export async function downloadFiles(game: Game, files: string[]): Promise<string> {
  const ready = await prepare(game, files);
  noteDownloaded(game, ready);
  const [first] = ready;
  if (first && ready.length === 1) {
    const name = first.file.slice(first.file.lastIndexOf("/") + 1);
    download(name, first.bytes);
    return name;
  }
  const name = `${game.name} - ${t("changes", "cambios")}.zip`;
  const entries = ready.map(({ file, bytes }) => [game.shortName(file), bytes] as const);
  download(name, zipSync(Object.fromEntries(entries), { level: 0 }));
  return name;
}
