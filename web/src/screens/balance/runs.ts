// Long runs. Each has workers of its own, and belongs to the game and not to the screen, so it goes on while the maker is elsewhere.
import { batch, effect, signal } from "@preact/signals";

import { openGame } from "../../app/opening";
import { route } from "../../app/route";
import type { Project, Report, Request } from "../../engine/project";
import type { Progress } from "../../engine/worker";
import type { Game } from "../../game/game";
import { notify, notifyFailure } from "../../ui/notices";
import { messageOf, t } from "../../words";

type Under<Union, Name extends string> = Extract<Union, Record<Name, unknown>>[Name];

export type Kind = "sim" | "tournament" | "difficulty";
export type Overview<Of extends Kind> = Under<Report<"lab_report">, Of>;
export type LabRun = Request<"lab_report">["run"];

export interface Order {
  run: LabRun;
  /** Whether the same battles are also played on the game as it is saved. */
  compares: boolean;
  workerCount: number;
}

export interface Result<Of extends Kind> {
  overview: Overview<Of>;
  order: Order;
  /** The unsaved texts that it was played with. */
  edits: ReadonlyMap<string, string>;
}

/** Each worker holds a whole copy of the game, so a large computer does not get one for every core. */
export const USUAL_WORKERS = Math.min(navigator.hardwareConcurrency, 6);
export const MOST_WORKERS = 32;

/** Has each worker play its share of each stage, and then the first add them all up. */
async function play(
  workers: [Project, ...Project[]],
  { run, compares }: Order,
  onProgress: (progress: Progress) => void,
): Promise<Report<"lab_report">> {
  const against = compares ? workers[0].outline.folder : undefined;
  const parts: string[] = [];
  let done = 0;
  for (let isOver = false; !isOver;) {
    const shares = workers.map((worker, index) => {
      let ownDone = 0;
      const shard = `${index + 1}/${workers.length}`;
      return worker.ask("lab_part", { run, against, shard, parts }, (progress) => {
        done += progress.done - ownDone;
        ownDone = progress.done;
        onProgress({ done, total: progress.total });
      });
    });
    for (const share of await Promise.all(shares)) {
      parts.push(share.part);
      isOver = share.is_last_stage;
    }
  }
  return workers[0].ask("lab_report", { run, against, parts });
}

function isElsewhere(): boolean {
  return route.peek().path[0] !== "balance";
}

/** The latest run of one kind. A result stays until another takes its place. */
export class Runner<Of extends Kind> {
  readonly isRunning = signal(false);
  /** It is undefined until the workers have the game open. */
  readonly progress = signal<(Progress & { since: number }) | undefined>(undefined);
  readonly result = signal<Result<Of> | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);
  private starting: Promise<Project>[] = [];

  constructor(
    private readonly game: Game,
    private readonly kind: Of,
  ) {}

  async start(order: Order): Promise<void> {
    this.cancel();
    const edits = this.game.unsaved.peek();
    const others = Array.from({ length: order.workerCount - 1 }, () => this.game.startWorker());
    const starting: [Promise<Project>, ...Promise<Project>[]] = [this.game.startWorker(), ...others];
    this.starting = starting;
    const isWanted = (): boolean => this.starting === starting;
    batch(() => {
      this.isRunning.value = true;
      this.failure.value = undefined;
    });
    try {
      const report = await play(await Promise.all(starting), order, (progress) => {
        const since = this.progress.peek()?.since ?? performance.now();
        if (isWanted()) this.progress.value = { ...progress, since };
      });
      const overview = (report as Record<Kind, unknown>)[this.kind] as Overview<Of>;
      if (!isWanted()) return;
      this.result.value = { overview, order, edits };
      if (isElsewhere())
        notify(t("Your result is ready, in Balance.", "Tu resultado está listo, en Equilibrio."));
    } catch (error) {
      if (!isWanted()) return;
      this.failure.value = reasonOf(error);
      if (isElsewhere()) notifyFailure(this.failure.value);
    }
    this.cancel();
  }

  /** Ends the workers, and those that are still starting as soon as they have. */
  cancel(): void {
    for (const worker of this.starting) {
      worker.then(
        (started) => started.stop(),
        () => undefined,
      );
    }
    this.starting = [];
    batch(() => {
      this.isRunning.value = false;
      this.progress.value = undefined;
    });
  }
}

/** All that the screen keeps of one game. */
export class Runs {
  readonly sim: Runner<"sim">;
  readonly tournament: Runner<"tournament">;
  readonly difficulty: Runner<"difficulty">;

  constructor(game: Game) {
    this.sim = new Runner(game, "sim");
    this.tournament = new Runner(game, "tournament");
    this.difficulty = new Runner(game, "difficulty");
  }

  cancel(): void {
    for (const runner of [this.sim, this.tournament, this.difficulty]) runner.cancel();
  }
}

const kept = new Map<Game, Runs>();

export function runsOf(game: Game): Runs {
  const runs = kept.get(game) ?? new Runs(game);
  kept.set(game, runs);
  return runs;
}

// Closing a game ends its runs.
effect(() => {
  const open = openGame.value;
  for (const [game, runs] of kept) {
    if (game === open) continue;
    runs.cancel();
    kept.delete(game);
  }
});

/** With too few trainers, the engine's advice is to give flags, which the page has as fields. */
function reasonOf(error: unknown): string {
  const message = messageOf(error);
  if (!/`--(keep-unused|exclude)`/.test(message)) return message;
  return t(
    "Too few trainers take part. Pick more, tick “Also trainers that no event uses”, remove a `skip` from `rulepack.txt`, or add trainers to the game.",
    "Participan muy pocos entrenadores. Elige más, marca «También los que no usa ningún evento», quita un `skip` de `rulepack.txt` o añade entrenadores al juego.",
  );
}
