// Runs the engine away from the page, so that the page never freezes.
import { expose } from "comlink";

import { EngineModule } from "./module";

/** A game's files, by their paths from the top, which start with the picked folder's name. */
export interface EngineFiles {
  contents: Map<string, Uint8Array>;
  /** Pictures, sounds and whatever else the engine lists but never reads. */
  names: string[];
}

export interface Progress {
  done: number;
  total: number;
}

export interface Response {
  ok?: unknown;
  error?: { code: string; message: string; place?: string };
  progress?: Progress;
}

const engine = new EngineModule();

const service = {
  start: (module: WebAssembly.Module): Promise<void> => engine.start(module),

  put(files: EngineFiles): void {
    engine.putNames(files.names);
    for (const [path, contents] of files.contents) engine.putFile(path, contents);
  },

  answer(request: object, onProgress?: (progress: Progress) => void): Response {
    let response: Response = {};
    engine.answer(JSON.stringify(request), (line) => {
      response = JSON.parse(line) as Response;
      if (response.progress) onProgress?.(response.progress);
    });
    return response;
  },
};

export type Service = typeof service;

expose(service);
