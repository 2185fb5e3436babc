// One worker with the engine in it, as the page sees it.
import { proxy, wrap } from "comlink";

import compressedModule from "../generated/engine.wasm.gz?url";
import { language, messageOf, t } from "../words";
import type { EngineFiles, Progress, Service } from "./worker";
import EngineWorker from "./worker?worker&inline";

/** An error of the protocol, with its `code`. The page adds the codes `crashed` and `stopped`. */
export class EngineError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly place?: string,
  ) {
    super(message);
  }
}

/** The protocol's own words for these errors give a next step on the command line. */
function wordsForPage(code: string): string | undefined {
  switch (code) {
    case "pack_errors":
      return t(
        "The game has errors that must be fixed first. The Problems screen shows them.",
        "El juego tiene errores que hay que corregir antes. La pantalla Problemas los muestra.",
      );
    case "no_troop_rules":
      return t(
        "This game has no troop rules. Open the game's whole folder, with `Format = 1` and `Extends = standard` in its `pack.txt`.",
        "Este juego no tiene reglas de tropas. Abre la carpeta entera del juego, con `Format = 1` y `Extends = standard` en su `pack.txt`.",
      );
    default:
      return undefined;
  }
}

async function compileModule(): Promise<WebAssembly.Module> {
  const compressed = await fetch(compressedModule);
  const bytes = compressed.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

// It is compiled while the user is still picking a folder, and once for all workers.
const compiledModule = compileModule();

export class Engine {
  /** Whether it has crashed or been stopped. It then refuses every request. */
  hasEnded = false;
  private readonly worker = new EngineWorker();
  private readonly service = wrap<Service>(this.worker);
  private ending: EngineError | undefined;
  /** How to refuse each request that has no response yet. An ended worker never answers. */
  private readonly waiting = new Set<(error: EngineError) => void>();

  static async start(files: EngineFiles): Promise<Engine> {
    const engine = new Engine();
    engine.worker.addEventListener("error", (event) => {
      event.preventDefault();
      engine.crash(event.message);
    });
    await engine.unlessEnded(engine.service.start(await compiledModule));
    await engine.put(files);
    return engine;
  }

  /** Adds files, or replaces them. */
  put(files: EngineFiles): Promise<void> {
    return this.unlessEnded(this.service.put(files));
  }

  /** Sends one request of the protocol, in the page's language. Requests are answered in order. */
  async call(op: string, args: object, onProgress?: (progress: Progress) => void): Promise<unknown> {
    const request = { op, lang: language.peek(), progress: onProgress !== undefined, ...args };
    const listener = onProgress && proxy((progress: Progress) => onProgress(progress));
    const response = await this.unlessEnded(this.service.answer(request, listener));
    if (response.error) {
      const { code, message, place } = response.error;
      throw new EngineError(code, wordsForPage(code) ?? message, place);
    }
    return response.ok;
  }

  /** Ends the worker at once, whatever it is doing. */
  stop(): void {
    this.end(new EngineError("stopped", t("The work was stopped.", "El trabajo se ha detenido.")));
  }

  private crash(cause: string): void {
    const message = t(
      `rulepack failed, through a fault of its own. Your edits are safe, so try again. (${cause})`,
      `rulepack ha fallado por un error suyo. Tus cambios están a salvo: inténtalo de nuevo. (${cause})`,
    );
    this.end(new EngineError("crashed", message));
  }

  private end(reason: EngineError): void {
    this.hasEnded = true;
    this.ending ??= reason;
    this.worker.terminate();
    for (const refuse of this.waiting) refuse(this.ending);
    this.waiting.clear();
  }

  private unlessEnded<Result>(work: Promise<Result>): Promise<Result> {
    if (this.ending) return Promise.reject(this.ending);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      // The worker throws only when the module has trapped.
      work
        .then(resolve, (error: unknown) => this.crash(messageOf(error)))
        .finally(() => this.waiting.delete(reject));
    });
  }
}
