// A battle that the user plays. Each choice goes into the address, and the engine plays them all again from the start.
// So taking a choice back is easy, and an edit of the game shows at once in the same battle.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { field, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { Answered, Failure } from "../../ui/states";
import { t } from "../../words";
import { answers, linkWith, newSeed, playRequest } from "./address";
import { type Button, focusIfLost, Menu } from "./menu";
import { PaceField, useProjector } from "./pace";
import { Theatre } from "./stage";

type Chosen = NonNullable<Button["chosen"]>;

export function PlayActions(): VNode {
  const given = answers();
  return (
    <>
      <span class="soft small">
        {t("Seed", "Semilla")} {field("seed") ?? 0}
      </span>
      <PaceField />
      <button
        type="button"
        disabled={given.length === 0}
        onClick={() => setQuery({ answers: JSON.stringify(given.slice(0, -1)) })}
      >
        {t("Undo", "Deshacer")}
      </button>
      <a class="button" href={linkWith("play", { answers: undefined, seed: undefined })}>
        {t("New battle", "Nuevo combate")}
      </a>
    </>
  );
}

export function Play(): VNode {
  const request = playRequest();
  const question = JSON.stringify(request);
  // The choices of the first slots hold only for the question that they were made for.
  const [begun, setBegun] = useState<{ question: string; chosen: Chosen }>();
  const chosen = begun?.question === question ? begun.chosen : [];
  const answer = useAnswer("battle_play", { ...request, chosen });

  function choose(button: Button, answered: number): void {
    setBegun(button.chosen ? { question, chosen: button.chosen } : undefined);
    if (button.answer)
      setQuery({ answers: JSON.stringify([...answers().slice(0, answered), button.answer]) });
  }

  return (
    <Answered answer={answer}>
      {({ screen, error }) =>
        screen && (
          <Playing
            screen={screen}
            refusal={error ?? undefined}
            isWaiting={answer.isLoading}
            onChoose={(button) => choose(button, screen.answered)}
            onBack={chosen.length > 0 ? () => setBegun(undefined) : undefined}
          />
        )
      }
    </Answered>
  );
}

interface Props {
  screen: NonNullable<Report<"battle_play">["screen"]>;
  refusal: string | undefined;
  /** Whether `screen` is about to be replaced. */
  isWaiting: boolean;
  onChoose: (button: Button) => void;
  onBack: (() => void) | undefined;
}

function Playing({ screen, refusal, isWaiting, onChoose, onBack }: Props): VNode {
  const { film, menu } = screen;
  const last = film.frames.length - 1;
  const [reached, setReached] = useState(last);
  const at = Math.min(reached, last);
  // After a choice is taken back, the next one is shown from here.
  useLayoutEffect(() => setReached(at), [last]);
  useProjector(at < last, at, setReached);
  return (
    <Theatre film={film} at={at}>
      <section
        class="card stack battle-controls"
        aria-label={t("Your choice", "Tu decisión")}
        aria-busy={isWaiting}
      >
        {refusal !== undefined && (
          <Failure
            message={t(
              `The battle goes on from here, since the next choice is not allowed: ${refusal}`,
              `El combate sigue desde aquí, porque la siguiente decisión no se permite: ${refusal}`,
            )}
          />
        )}
        {at < last && (
          <div ref={focusIfLost} class="battle-ending">
            <button type="button" onClick={() => setReached(last)}>
              {t("Skip ahead", "Saltar")}
            </button>
          </div>
        )}
        {at === last && menu && (
          <Menu
            key={JSON.stringify(menu)}
            menu={menu}
            party={film.frames[last]?.sides[0].party ?? []}
            onChoose={(button) => isWaiting || onChoose(button)}
            onBack={onBack}
          />
        )}
        {at === last && !menu && (
          <div ref={focusIfLost} class="battle-ending">
            <h2>{film.verdict}</h2>
            <div class="row">
              <a class="button primary" href={linkWith("replay", { at: 0 })}>
                <Icon name="play" /> {t("Watch the replay", "Ver la repetición")}
              </a>
              <button type="button" onClick={() => setQuery({ answers: "[]", seed: newSeed() })}>
                <Icon name="again" /> {t("Rematch", "Revancha")}
              </button>
            </div>
          </div>
        )}
      </section>
    </Theatre>
  );
}
