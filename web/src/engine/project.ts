// An engine that has a game open, and its operations with their types.
import type { Operations } from "../generated/operations";
import { Engine } from "./engine";
import type { EngineFiles, Progress } from "./worker";

export type Operation = keyof Operations;
export type Report<Op extends Operation> = Operations[Op]["report"];
/** An operation's arguments. `old` and `against` name a second pack, such as the game as it is saved. */
export type Request<Op extends Operation> = Omit<Operations[Op]["request"], "pack"> & {
  old?: string;
  against?: string;
};
export type OnProgress = (progress: Progress) => void;

/** What the engine knows of the game's files. */
export type Outline = Report<"open_project">;

export class Project {
  /** The unsaved texts that the engine has been given. */
  private given: ReadonlyMap<string, string> = new Map();

  private constructor(
    readonly engine: Engine,
    public outline: Outline,
  ) {}

  /** Starts a worker, and opens the game that is in the folder `source` of `files`. */
  static async open(files: EngineFiles, source: string): Promise<Project> {
    const engine = await Engine.start(files);
    try {
      return new Project(engine, (await engine.call("open_project", { source })) as Outline);
    } catch (error) {
      engine.stop();
      throw error;
    }
  }

  /** Whether it has no unsaved text. The page may by now have other edits than those that it was given. */
  get isAsSaved(): boolean {
    return this.given.size === 0;
  }

  /** Asks about the game with its unsaved texts. */
  ask<Op extends Operation>(op: Op, request: Request<Op>, onProgress?: OnProgress): Promise<Report<Op>> {
    return this.askAlone(op, { pack: this.outline.pack, ...request }, onProgress);
  }

  /** Asks with no `pack`, for an operation such as `explain`. */
  askAlone<Op extends Operation>(op: Op, request: Request<Op>, onProgress?: OnProgress): Promise<Report<Op>> {
    return this.engine.call(op, request, onProgress) as Promise<Report<Op>>;
  }

  /** Makes these the unsaved texts. Only what differs from the last ones is sent. */
  async follow(unsaved: ReadonlyMap<string, string>): Promise<void> {
    const texts: Record<string, string | null> = {};
    for (const file of new Set([...this.given.keys(), ...unsaved.keys()])) {
      const text = unsaved.get(file);
      if (text !== this.given.get(file)) texts[file] = text ?? null;
    }
    if (Object.keys(texts).length === 0) return;
    this.outline = await this.ask("edit", { texts });
    this.given = unsaved;
  }

  /** Tells the engine that these files have other bytes on disk. */
  async reread(contents: Map<string, Uint8Array>): Promise<void> {
    await this.engine.put({ contents, names: [] });
    this.outline = await this.ask("edit", { texts: {} });
  }

  /** Ends the worker. What it was asked fails with the code `stopped`. */
  stop(): void {
    this.engine.stop();
  }
}
