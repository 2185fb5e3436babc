// What the browser keeps for us between visits: the games that were opened, and their unsaved edits.
//
// - This is a stored format. A later version must still read what this one wrote.
// - Each draft has a key of its own, and a tab reads them again when the user comes back to it. So tabs share their edits.
import { createStore, del, get, promisifyRequest, set, values } from "idb-keyval";

import type { Folder } from "./folder";

const VERSION = 1;

const games = createStore("rulepack-games", "games");
const drafts = createStore("rulepack-drafts", "drafts");

export interface KnownGame {
  version: number;
  key: string;
  name: string;
  /** Only where the browser lets a page open a folder again. */
  handle: FileSystemDirectoryHandle | undefined;
  openedAt: number;
}

/** An unsaved file. */
export interface Draft {
  text: string;
  /** The file's bytes on disk when the editing began, or undefined for a new file. */
  base: Uint8Array | undefined;
  /** What the user last downloaded of it, and may have put in the folder since. */
  downloaded?: Uint8Array | undefined;
}

interface StoredDraft extends Draft {
  version: number;
  file: string;
}

export const DEMO_KEY = "demo";

/** The latest comes first. */
export async function knownGames(): Promise<KnownGame[]> {
  const known = await values<KnownGame>(games);
  return known.sort((first, second) => second.openedAt - first.openedAt);
}

export function knownGame(key: string): Promise<KnownGame | undefined> {
  return get<KnownGame>(key, games);
}

/** The name that this folder's drafts are kept under. */
export async function keyOf(folder: Folder): Promise<string> {
  if (folder.isDemo) return DEMO_KEY;
  // Without a handle, a page learns nothing of where a folder is but its name.
  if (!folder.handle) return `named/${folder.name}`;
  const earlier = await knownGames();
  for (const known of earlier) {
    if (await known.handle?.isSameEntry(folder.handle)) return known.key;
  }
  // A game that was moved is a new folder to the browser.
  for (const known of earlier) {
    if (known.name === folder.name && known.handle && (await isGone(known.handle))) return known.key;
  }
  return crypto.randomUUID();
}

async function isGone(folder: FileSystemDirectoryHandle): Promise<boolean> {
  try {
    await folder.keys().next();
    return false;
  } catch (error) {
    return error instanceof DOMException && error.name === "NotFoundError";
  }
}

export function rememberGame(key: string, folder: Folder): Promise<void> {
  const { name, handle } = folder;
  const known: KnownGame = { version: VERSION, key, name, handle, openedAt: Date.now() };
  return set(key, known, games);
}

export function forgetGame(key: string): Promise<void> {
  return del(key, games);
}

/** A draft's key is its game's and then its file. An array sorts after every string. */
function keysOf(game: string): IDBKeyRange {
  return IDBKeyRange.bound([game], [game, []]);
}

export function countDrafts(game: string): Promise<number> {
  return drafts("readonly", (store) => promisifyRequest(store.count(keysOf(game))));
}

export async function loadDrafts(game: string): Promise<Map<string, Draft>> {
  const stored = await drafts("readonly", (store) => promisifyRequest<unknown[]>(store.getAll(keysOf(game))));
  return new Map(
    (stored as StoredDraft[]).map(({ file, text, base, downloaded }) => [file, { text, base, downloaded }]),
  );
}

/** Stores a file's draft, or removes it. */
export function storeDraft(game: string, file: string, draft: Draft | undefined): Promise<void> {
  if (!draft) return del([game, file], drafts);
  const stored: StoredDraft = { version: VERSION, file, ...draft };
  return set([game, file], stored, drafts);
}
