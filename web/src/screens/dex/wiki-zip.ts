// Packs the game's wiki, with its pictures, into a zip file.
import { strToU8, Zip, ZipDeflate, ZipPassThrough } from "fflate";

import type { Report, Request } from "../../engine/project";
import type { Game } from "../../game/game";

export interface Step {
  stage: "pages" | "packing";
  /** From 0 to 1, if it is known. */
  share?: number;
}

export interface WikiZip {
  parts: BlobPart[];
  /** How many pictures could not be read. */
  unread: number;
}

/** How long to compress before the page gets a turn. */
const BUSY_MILLISECONDS = 25;
const PICTURES_AT_ONCE = 32;

/** Lets the page draw and answer. A timer would do, but a tab in the background slows timers down. */
function giveWay(): Promise<void> {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve();
    channel.port2.postMessage(undefined);
  });
}

async function makePages(
  game: Game,
  request: Request<"dex">,
  cancel: AbortSignal,
  onStep: (step: Step) => void,
): Promise<Report<"dex">> {
  onStep({ stage: "pages" });
  const worker = await game.startWorker();
  try {
    cancel.throwIfAborted();
    cancel.addEventListener("abort", () => worker.stop());
    // The engine counts only its search for chains of parents. It writes the pages after that.
    return await worker.ask("dex", { ...request, contents: true }, ({ done, total }) =>
      onStep({ stage: "pages", share: done < total ? done / total : undefined }),
    );
  } finally {
    worker.stop();
  }
}

export async function zipWiki(
  game: Game,
  request: Request<"dex">,
  cancel: AbortSignal,
  onStep: (step: Step) => void,
): Promise<WikiZip> {
  const site = await makePages(game, request, cancel, onStep);
  const pages = Object.entries(site.contents ?? {});
  const pictures = Object.entries(site.pictures);
  const packed: WikiZip = { parts: [], unread: 0 };
  const zip = new Zip((error, part) => {
    if (error) throw error;
    packed.parts.push(part);
  });

  let done = 0;
  let lastTurn = performance.now();
  async function add(file: ZipDeflate | ZipPassThrough, bytes: Uint8Array): Promise<void> {
    zip.add(file);
    file.push(bytes, true);
    done += 1;
    if (performance.now() - lastTurn < BUSY_MILLISECONDS) return;
    onStep({ stage: "packing", share: done / (pages.length + pictures.length) });
    // Joining all the parts only at the end would stall the page.
    packed.parts = [new Blob(packed.parts)];
    await giveWay();
    cancel.throwIfAborted();
    lastTurn = performance.now();
  }

  for (const [name, text] of pages) await add(new ZipDeflate(name, { level: 1 }), strToU8(text));
  for (let start = 0; start < pictures.length; start += PICTURES_AT_ONCE) {
    const reading = pictures.slice(start, start + PICTURES_AT_ONCE).map(async ([name, path]) => {
      const file = await game.file(path);
      return { name, bytes: await file?.arrayBuffer().catch(() => undefined) };
    });
    for (const { name, bytes } of await Promise.all(reading)) {
      // A picture is already compressed.
      if (bytes) await add(new ZipPassThrough(name), new Uint8Array(bytes));
      else packed.unread += 1;
    }
  }
  cancel.throwIfAborted();
  zip.end();
  return packed;
}
