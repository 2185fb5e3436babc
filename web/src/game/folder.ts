// The folder that the user has picked. Every path here starts with that folder's name.
import { number, t } from "../words";

export interface Folder {
  name: string;
  /** How to open each file. Opening is slow, so it is left until a file is needed. */
  files: Map<string, () => Promise<File>>;
  /** Only where the browser can write to the folder. */
  handle?: FileSystemDirectoryHandle;
  isDemo?: boolean;
}

/** The largest games have about a fifth of this. A whole disk has far more, and would take minutes to list. */
const MAX_FILES = 200_000;

/** No game is in these, and they can hold a great many files. */
const UNLISTED = new Set([".git", "node_modules"]);

function add(folder: Folder, path: string, open: () => Promise<File>): void {
  if (folder.files.size >= MAX_FILES) {
    const most = number(MAX_FILES);
    throw new Error(
      t(
        `This folder has more than ${most} files. Pick the folder of one game.`,
        `Esta carpeta tiene más de ${most} archivos. Elige la carpeta de un solo juego.`,
      ),
    );
  }
  folder.files.set(path, open);
}

/** A folder from the picker of Chrome and Edge, or dropped there. */
export async function folderOfHandle(handle: FileSystemDirectoryHandle): Promise<Folder> {
  const folder: Folder = { name: handle.name, files: new Map(), handle };
  async function list(directory: FileSystemDirectoryHandle, path: string): Promise<void> {
    const inner: [FileSystemDirectoryHandle, string][] = [];
    for await (const entry of directory.values()) {
      const entryPath = `${path}/${entry.name}`;
      if (entry.kind === "file") add(folder, entryPath, () => entry.getFile());
      else if (!UNLISTED.has(entry.name)) inner.push([entry, entryPath]);
    }
    await Promise.all(inner.map(([entry, entryPath]) => list(entry, entryPath)));
  }
  await list(handle, handle.name);
  return folder;
}

/** A folder from a file input, which is what other browsers have. */
export function folderOfFiles(files: File[]): Folder {
  const [name = ""] = files[0]?.webkitRelativePath.split("/") ?? [];
  const folder: Folder = { name, files: new Map() };
  for (const file of files) {
    const path = file.webkitRelativePath;
    if (!path.split("/").some((part) => UNLISTED.has(part))) add(folder, path, () => Promise.resolve(file));
  }
  return folder;
}

/** A folder that was dropped on another browser. */
export async function folderOfEntry(top: FileSystemDirectoryEntry): Promise<Folder> {
  const folder: Folder = { name: top.name, files: new Map() };
  async function list(directory: FileSystemDirectoryEntry, path: string): Promise<void> {
    for (const entry of await entriesOf(directory)) {
      const entryPath = `${path}/${entry.name}`;
      if (entry.isFile) add(folder, entryPath, () => fileOf(entry as FileSystemFileEntry));
      else if (!UNLISTED.has(entry.name)) await list(entry as FileSystemDirectoryEntry, entryPath);
    }
  }
  await list(top, top.name);
  return folder;
}

async function entriesOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

/** The demo game, as a folder that cannot be written to. */
export function demoFolder(): Folder {
  const texts = import.meta.glob<string>("../../../data/demo/**/*.txt", {
    query: "?raw",
    import: "default",
    eager: true,
  });
  const folder: Folder = { name: "demo", files: new Map(), isDemo: true };
  for (const [source, text] of Object.entries(texts)) {
    const path = source.replace("../../../data/", "");
    add(folder, path, () => Promise.resolve(new File([text], path)));
  }
  return folder;
}
