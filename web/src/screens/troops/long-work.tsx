// Fights between large armies take a while, so they get a worker of their own. Editing and saving never wait for them.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { OnProgress, Project } from "../../engine/project";
import type { Game } from "../../game/game";
import { type Answer, useGame, useWork } from "../../game/hooks";
import { Answered } from "../../ui/states";
import { t } from "../../words";

/** How long work that is no longer wanted may go on. Most of it ends sooner than a new worker would start. */
const GRACE_MS = 600;

class SpareWorker {
  private project: Promise<Project> | undefined;
  /** The bytes of each saved file when the worker started. It follows edits, but not the disk. */
  private saved: Uint8Array[] = [];
  private latestWork: Promise<unknown> = Promise.resolve();
  private turn = 0;

  constructor(private readonly game: Game) {}

  /** Does `work` with the game as it now is, in place of any earlier work. */
  async run<Result>(work: (project: Project) => Promise<Result>): Promise<Result> {
    const turn = ++this.turn;
    const timeUp = new Promise<boolean>((resolve) => setTimeout(resolve, GRACE_MS, false));
    const isFree = await Promise.race([this.latestWork.then(() => true), timeUp]);
    if (turn !== this.turn) throw new Error("newer work took its place");

    const saved = [...this.game.snapshot.contents.values()];
    const isSameDisk =
      saved.length === this.saved.length && saved.every((bytes, at) => bytes === this.saved[at]);
    if (!isFree || !isSameDisk) this.stop();
    this.saved = saved;
    this.project ??= this.game.startWorker();
    const project = this.project;
    const result = project.then(async (started) => {
      await started.follow(this.game.unsaved.peek());
      return work(started);
    });
    // The failure may be a crash, which leaves the worker useless.
    this.latestWork = result.catch(() => project === this.project && this.stop());
    return result;
  }

  close(): void {
    this.turn += 1;
    this.stop();
  }

  private stop(): void {
    this.project?.then((project) => project.stop()).catch(() => undefined);
    this.project = undefined;
  }
}

export interface LongAnswer<Result> extends Answer<Result> {
  /** How much of the work is done, from 0 to 1. */
  share?: number;
}

/** Like `useWork`. The work is cancelled when `key` changes, and when the user leaves. */
export function useLongWork<Result>(
  key: string,
  work: (project: Project, onProgress: OnProgress) => Promise<Result>,
): LongAnswer<Result> {
  const game = useGame();
  const worker = useMemo(() => new SpareWorker(game), [game]);
  useEffect(() => () => worker.close(), [worker]);
  const [share, setShare] = useState<number>();
  const answer = useWork(key, () => {
    setShare(undefined);
    return worker.run((project) => work(project, ({ done, total }) => setShare(done / (total || 1))));
  });
  return { ...answer, share };
}

/** Shows the last result, with a bar above it while the next one is worked out. */
export function Worked<Result>(props: {
  answer: LongAnswer<Result>;
  children: (report: Result) => ComponentChildren;
}): VNode {
  const { isLoading, share } = props.answer;
  return (
    <div class="stack troops-worked" aria-busy={isLoading}>
      {isLoading && <progress aria-label={t("Progress", "Progreso")} value={share ?? 0} />}
      <Answered answer={props.answer}>{props.children}</Answered>
    </div>
  );
}
