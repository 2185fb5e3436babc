// The game that is open: its folder, its unsaved edits, and the engine that answers about it.
//
// - A file is named as findings name it, which is by its path from the top, such as `My Game/PBS/moves.txt`.
// - The edits live here and not in the worker. So a worker that crashes is replaced, and nothing is lost.
import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";

import {
  type OnProgress,
  type Operation,
  type Outline,
  Project,
  type Report,
  type Request,
} from "../engine/project";
import { language, messageOf, t } from "../words";
import { Drafts } from "./drafts";
import { edited, type FileEdit } from "./edits";
import type { Folder } from "./folder";
import { Queue } from "./queue";
import { type Snapshot, takeSnapshot } from "./snapshot";
import { type Draft, keyOf } from "./storage";

export class Game {
  /** The game's files and rule sets. */
  readonly outline: Signal<Outline>;
  /** The latest result of `check`. It is undefined until the first has come. */
  readonly findings = signal<Report<"check"> | undefined>(undefined);
  /** Whether an edit has been made that `findings` does not know yet. */
  readonly isChecking = signal(false);
  /** Why the game cannot be checked as it now is, if it cannot. */
  readonly failure = signal<string | undefined>(undefined);
  /** Goes up each time that the game has changed and has been checked again. */
  readonly revision = signal(0);
  /** The texts of the files that differ from the saved ones. */
  readonly unsaved: ReadonlySignal<ReadonlyMap<string, string>>;
  /** The changes that forms make. Each is worked out from the text that the one before it has left. */
  readonly formChanges = new Queue();
  /** Saving, and reading the folder again. A reading during a save would bring back the older texts. */
  readonly diskWork = new Queue();
  /** The files of the save that is under way. Their saved texts are about to change, so going back to one is an edit. */
  beingSaved: readonly string[] = [];

  /** The steps that change what the worker holds. */
  private readonly workerSteps = new Queue();
  private needsCheck = false;
  private isClosed = false;
  private readonly savedTexts = new Map<string, string>();
  /**
   * The bytes of each file when a screen last read its saved text. An edit is based on these, and not on the snapshot,
   * which may by then hold another program's version that the user has not seen.
   */
  private readonly lastRead = new Map<string, Uint8Array | undefined>();
  private readonly pictures = new Map<string, Promise<string | undefined>>();
  private readonly stopFollowingLanguage: () => void;

  private constructor(
    /** What the browser's storage knows the game by. */
    readonly key: string,
    public folder: Folder,
    public snapshot: Snapshot,
    readonly drafts: Drafts,
    private project: Project,
  ) {
    this.outline = signal(project.outline);
    this.unsaved = drafts.texts;
    this.stopFollowingLanguage = language.subscribe(() => void this.check());
  }

  /** Opens the game in a folder, with any edits that were left unsaved. It fails if there is no game. */
  static async open(folder: Folder): Promise<Game> {
    const snapshot = await takeSnapshot(folder);
    const project = await Project.open(snapshot, folder.name);
    const key = await keyOf(folder);
    return new Game(key, folder, snapshot, await Drafts.load(key), project);
  }

  /** The name of the game's own folder. */
  get name(): string {
    return this.outline.value.folder.split("/").findLast((part) => /[^.]/.test(part)) ?? this.folder.name;
  }

  /** A file's path from the game's folder, which is how a maker knows it. */
  shortName(file: string): string {
    const prefix = `${this.outline.peek().folder}/`;
    return file.startsWith(prefix) ? file.slice(prefix.length) : file;
  }

  /** Asks about the game as it now is, with every edit. Give long work a worker of its own: see `startWorker`. */
  async ask<Op extends Operation>(
    op: Op,
    request: Request<Op>,
    onProgress?: OnProgress,
  ): Promise<Report<Op>> {
    const project = await this.upToDate();
    return project.ask(op, request, onProgress);
  }

  /** Asks with no `pack`, for an operation such as `explain`. */
  async askAlone<Op extends Operation>(op: Op, request: Request<Op>): Promise<Report<Op>> {
    const project = await this.running();
    return project.askAlone(op, request);
  }

  /** Why the game would not open as it now is, if it would not. */
  async whyUnopenable(): Promise<string | undefined> {
    const project = await this.upToDate();
    return project.outline.failure ?? undefined;
  }

  /** Another worker, with the game as it now is. Later edits don't reach it. Stop it when its work is done. */
  async startWorker(): Promise<Project> {
    const unsaved = this.unsaved.peek();
    const project = await Project.open(this.snapshot, this.folder.name);
    await project.follow(unsaved).catch((error: unknown) => {
      project.stop();
      throw error;
    });
    return project;
  }

  /** A file's text as it now is, with its own line ends. */
  async textOf(file: string): Promise<string> {
    return this.unsaved.peek().get(file) ?? (await this.savedTextOf(file));
  }

  /** A file's text as it is saved. */
  async savedTextOf(file: string): Promise<string> {
    const project = await this.running();
    const bytes = this.snapshot.contents.get(file);
    const text = this.savedTexts.get(file) ?? (await project.ask("file_text", { file, saved: true })).text;
    this.savedTexts.set(file, text);
    this.lastRead.set(file, bytes);
    return text;
  }

  /**
   * Gives files new texts, which stay unsaved. It is cheap enough to call at each key.
   * It fails for a file that is outside the picked folder.
   */
  setTexts(texts: Record<string, string>): void {
    // With only `PBS` picked, the game's folder is the one above, which the page can neither read nor write.
    if (Object.keys(texts).some((file) => !file.startsWith(`${this.folder.name}/`))) {
      throw new Error(
        t(
          "This file goes beside the `PBS` folder, and you have opened only `PBS`. Open the game's whole folder.",
          "Este archivo va junto a la carpeta `PBS`, y solo has abierto `PBS`. Abre la carpeta entera del juego.",
        ),
      );
    }
    const changes = Object.entries(texts).map(([file, text]): [string, Draft | undefined] => {
      if (this.isAsSaved(file, text)) return [file, undefined];
      const earlier = this.drafts.byFile.peek().get(file);
      return [file, earlier ? { ...earlier, text } : { text, base: this.lastRead.get(file) }];
    });
    this.drafts.change(changes);
    void this.check();
  }

  /** Makes the edits that an operation has proposed. */
  async applyEdits(edits: FileEdit[]): Promise<void> {
    this.setTexts(await this.textsAfter(edits));
  }

  /** The text that each file would have after these edits. */
  async textsAfter(edits: FileEdit[]): Promise<Record<string, string>> {
    const texts: Record<string, string> = {};
    for (const file of new Set(edits.map((edit) => edit.file))) {
      const editsOfFile = edits.filter((edit) => edit.file === file);
      texts[file] = edited(await this.textOf(file), editsOfFile);
    }
    return texts;
  }

  /** Drops the unsaved edits of these files. */
  discard(files: string[]): void {
    this.drafts.change(files.map((file) => [file, undefined]));
    void this.check();
  }

  /** A file of the game, such as a picture, by its path from the game's folder. */
  async file(path: string): Promise<File | undefined> {
    const open = this.folder.files.get(`${this.outline.peek().folder}/${path}`);
    return open?.().catch(() => undefined);
  }

  /** An address that shows a picture, by its path from the game's folder. The file is read only now. */
  picture(path: string): Promise<string | undefined> {
    const address =
      this.pictures.get(path) ?? this.file(path).then((file) => file && URL.createObjectURL(file));
    this.pictures.set(path, address);
    return address;
  }

  /** Notes that these files now have these bytes on disk. */
  async noteOnDisk(contents: Map<string, Uint8Array>): Promise<void> {
    for (const [file, bytes] of contents) this.snapshot.contents.set(file, bytes);
    try {
      await this.workerSteps.add(async () => {
        if (!this.project.engine.hasEnded) await this.project.reread(contents);
      });
    } finally {
      // This comes last, since a reading that was under way has just noted the older text and bytes.
      this.savedTexts.clear();
      for (const [file, bytes] of contents) this.lastRead.set(file, bytes);
    }
  }

  /** Reads everything again from `folder`, which is a new listing of the same folder. The edits stay. */
  async readAgain(folder: Folder): Promise<void> {
    const snapshot = await takeSnapshot(folder);
    const project = await Project.open(snapshot, folder.name);
    await this.workerSteps.add(async () => {
      // What the old worker was asked before is answered before this is.
      await this.project.engine.call("hello", {}).catch(() => undefined);
      this.project.stop();
      this.project = project;
      this.folder = folder;
      this.snapshot = snapshot;
      this.savedTexts.clear();
      this.pictures.clear();
      if (this.isClosed) project.stop();
    });
    void this.check();
  }

  close(): void {
    this.isClosed = true;
    this.stopFollowingLanguage();
    this.project.stop();
    for (const picture of this.pictures.values()) {
      void picture.then((address) => address && URL.revokeObjectURL(address));
    }
  }

  /** Checks the game again. Edits that come during a check share the next one. */
  async check(): Promise<void> {
    this.needsCheck = true;
    if (this.isChecking.peek()) return;
    this.isChecking.value = true;
    while (this.needsCheck) {
      this.needsCheck = false;
      try {
        await this.dropUnchangedDrafts();
        const findings = await this.ask("check", { details: true });
        batch(() => {
          this.findings.value = findings;
          this.outline.value = this.project.outline;
          this.failure.value = undefined;
          this.revision.value += 1;
        });
      } catch (error) {
        this.failure.value = messageOf(error);
      }
    }
    this.isChecking.value = false;
  }

  /** A file that was edited back to what is saved is no longer unsaved. */
  private async dropUnchangedDrafts(): Promise<void> {
    for (const file of this.unsaved.peek().keys()) {
      if (!this.snapshot.contents.has(file)) continue;
      await this.savedTextOf(file).catch(() => undefined);
      const text = this.unsaved.peek().get(file);
      if (text !== undefined && this.isAsSaved(file, text)) this.drafts.change([[file, undefined]]);
    }
  }

  /** Whether `text` would leave the file as it is saved. It is false until `savedTextOf` has read the file. */
  private isAsSaved(file: string, text: string): boolean {
    return text === this.savedTexts.get(file) && !this.beingSaved.includes(file);
  }

  /** The worker, which is a new one if the last has crashed. */
  private running(): Promise<Project> {
    return this.workerSteps.add(() => this.restartIfCrashed());
  }

  /** The worker, once it has every edit. */
  private upToDate(): Promise<Project> {
    return this.workerSteps.add(async () => {
      const project = await this.restartIfCrashed();
      await project.follow(this.unsaved.peek());
      return project;
    });
  }

  private async restartIfCrashed(): Promise<Project> {
    if (this.project.engine.hasEnded && !this.isClosed) {
      this.project = await Project.open(this.snapshot, this.folder.name);
    }
    return this.project;
  }
}
