// How a screen reaches the open game.
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

import type { Operation, Report, Request } from "../engine/project";
import { messageOf } from "../words";
import type { Game } from "./game";

export const OpenGame = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  const game = useContext(OpenGame);
  if (!game) throw new Error("a screen was drawn with no game open");
  return game;
}

/** Something that was asked. While it is being asked again, `report` is still the last one, so nothing flickers. */
export interface Answer<Result> {
  report?: Result;
  error?: string;
  isLoading: boolean;
}

/**
 * Runs `work` again whenever `key`, the game or the language changes. With `key` undefined, it does not run.
 * An answer that comes after a newer question is dropped.
 */
export function useWork<Result>(key: string | undefined, work: () => Promise<Result>): Answer<Result> {
  const game = useGame();
  const question = key === undefined ? undefined : `${game.revision.value} ${key}`;
  const [latest, setLatest] = useState<{ question?: string; report?: Result; error?: string }>({});
  useEffect(() => {
    if (question === undefined) return;
    let isWanted = true;
    work().then(
      (report) => isWanted && setLatest({ question, report }),
      (error: unknown) => isWanted && setLatest({ question, error: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [game, question]);
  if (question === undefined) return { isLoading: false };
  return { report: latest.report, error: latest.error, isLoading: latest.question !== question };
}

/** The answer of one operation about the game, kept up to date. With `request` undefined, nothing is asked. */
export function useAnswer<Op extends Operation>(
  op: Op,
  request: Request<Op> | undefined,
): Answer<Report<Op>> {
  const game = useGame();
  const key = request && JSON.stringify([op, request]);
  return useWork(key, () => game.ask(op, request as Request<Op>));
}
