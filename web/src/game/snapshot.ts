// The files that the engine reads, as they were on disk when the page last read or wrote them.
import type { EngineFiles } from "../engine/worker";
import { number, t } from "../words";
import type { Folder } from "./folder";

/** Data, scripts, maps and settings. Of any other file, the engine needs only the name. */
const READ_BY_ENGINE = /\.(txt|rb|rxdata|ini)$/i;

/** Some games carry Ruby's own library. It is most of their scripts, and the engine reads none of it. */
const RUBY_LIBRARY = /\/Ruby Library[^/]*\//;

/** Real games have under 50. Every worker holds a copy. */
const MAX_MEGABYTES = 512;

export interface Snapshot extends EngineFiles {
  /** When each file of `contents` was last changed. */
  times: Map<string, number>;
}

export async function takeSnapshot(folder: Folder): Promise<Snapshot> {
  const snapshot: Snapshot = { contents: new Map(), names: [], times: new Map() };
  let totalBytes = 0;
  async function read(path: string, open: () => Promise<File>): Promise<void> {
    const file = await open().catch(() => undefined);
    totalBytes += file?.size ?? 0;
    if (totalBytes > MAX_MEGABYTES * 2 ** 20) throw tooLarge();
    const bytes = await file?.arrayBuffer().catch(() => undefined);
    if (file && bytes) {
      snapshot.contents.set(path, new Uint8Array(bytes));
      snapshot.times.set(path, file.lastModified);
    } else {
      // If the engine needs this file, it will say that it cannot read it.
      snapshot.names.push(path);
    }
  }
  const readings: Promise<void>[] = [];
  for (const [path, open] of folder.files) {
    if (READ_BY_ENGINE.test(path) && !RUBY_LIBRARY.test(path)) readings.push(read(path, open));
    else snapshot.names.push(path);
  }
  await Promise.all(readings);
  return snapshot;
}

function tooLarge(): Error {
  const most = number(MAX_MEGABYTES);
  return new Error(
    t(
      `This folder has more than ${most} MB of texts, scripts and maps. Pick the folder of one game.`,
      `Esta carpeta tiene más de ${most} MB de textos, scripts y mapas. Elige la carpeta de un solo juego.`,
    ),
  );
}

/** Whether another program has changed or removed a file of the snapshot. */
export async function isOutOfDate(snapshot: Snapshot, folder: Folder): Promise<boolean> {
  const checks = [...snapshot.times].map(async ([path, time]) => {
    const file = await folder.files
      .get(path)?.()
      .catch(() => undefined);
    // Some disks keep times only to the nearest two seconds.
    return file?.lastModified !== time || file.size !== snapshot.contents.get(path)?.length;
  });
  return (await Promise.all(checks)).includes(true);
}

/** A file that does not exist is undefined. */
export function areSameBytes(first: Uint8Array | undefined, second: Uint8Array | undefined): boolean {
  if (!first || !second) return first === second;
  return first.length === second.length && first.every((byte, index) => byte === second[index]);
}
