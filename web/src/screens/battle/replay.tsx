// A battle to watch: one between two policies, or one that the user has played.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { field, setQuery } from "../../app/route";
import { useGame, useWork } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { Answered } from "../../ui/states";
import { percent, t } from "../../words";
import { type Film, linkWith, newSeed, playRequest, watchRequest } from "./address";
import { PaceField, useProjector } from "./pace";
import { roundName, Theatre } from "./stage";

/** Browsers limit how often the address may change, so it waits for the slider to rest. */
const REST_MILLISECONDS = 200;

export function ReplayActions(): VNode {
  return (
    <>
      <span class="soft small">
        {t("Seed", "Semilla")} {field("seed") ?? 0}
      </span>
      <PaceField />
      {field("answers") === undefined && (
        <a class="button" href={linkWith("replay", { seed: newSeed(), battle: undefined, at: 0 })}>
          <Icon name="again" /> {t("Other luck", "Otra suerte")}
        </a>
      )}
      <a class="button" href={linkWith("replay", { at: undefined, answers: undefined, battle: undefined })}>
        {t("Change the teams", "Cambiar los equipos")}
      </a>
    </>
  );
}

export function Replay(): VNode {
  const game = useGame();
  const wasPlayed = field("answers") !== undefined;
  const played = playRequest();
  const watched = watchRequest();
  const key = JSON.stringify(wasPlayed ? played : watched);
  const answer = useWork(key, async () => {
    const source = wasPlayed
      ? (await game.ask("battle_play", played)).screen
      : await game.ask("battle_watch", watched);
    return { key, film: source?.film };
  });
  return (
    <Answered answer={answer}>
      {(shown) =>
        shown.film && <Watching key={shown.key} film={shown.film} isInAddress={shown.key === key} />
      }
    </Answered>
  );
}

/** The last film stays until the next has come. It must not put its own moment in the next one's address. */
function Watching({ film, isInAddress }: { film: Film; isInAddress: boolean }): VNode {
  const last = film.frames.length - 1;
  const linked = Math.max(0, parseInt(field("at") ?? "") || 0);
  const [reached, setReached] = useState(linked);
  // A link to a later moment stays on it.
  const [wantsToRun, setWantsToRun] = useState(linked === 0);
  const at = Math.min(reached, last);
  const isRunning = wantsToRun && at < last;
  const round = film.frames[at]?.round ?? 0;
  useProjector(isRunning, at, setReached);
  useLayoutEffect(() => {
    if (!isInAddress) return;
    const timer = setTimeout(() => setQuery({ at }), REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [at, isInAddress]);

  function stopAt(frame: number): void {
    setWantsToRun(false);
    setReached(Math.min(Math.max(frame, 0), last));
  }

  function playOrPause(): void {
    if (at === last) setReached(0);
    setWantsToRun(!isRunning);
  }

  const endOf = (wanted: number): number => film.frames.findLastIndex((frame) => frame.round <= wanted);
  const steps = [
    { sign: "«", label: t("Back a round", "Turno anterior"), to: endOf(round - 1) },
    { sign: "‹", label: t("Back a line", "Línea anterior"), to: at - 1 },
    { sign: "›", label: t("Next line", "Línea siguiente"), to: at + 1 },
    { sign: "»", label: t("Next round", "Turno siguiente"), to: endOf(film.frames[at + 1]?.round ?? round) },
  ];
  return (
    <Theatre film={film} at={at}>
      <section class="card stack battle-controls" aria-label={t("Playback", "Reproducción")}>
        <div class="battle-transport">
          <button type="button" class="primary" onClick={playOrPause}>
            {isRunning ? t("Pause", "Pausa") : t("Play", "Reproducir")}
          </button>
          {steps.map(({ sign, label, to }) => (
            <button key={sign} type="button" aria-label={label} title={label} onClick={() => stopAt(to)}>
              {sign}
            </button>
          ))}
          <input
            type="range"
            aria-label={t("Moment of the battle", "Momento del combate")}
            aria-valuetext={`${roundName(round)}: ${film.frames[at]?.text ?? ""}`}
            max={last}
            value={at}
            onInput={(event) => stopAt(event.currentTarget.valueAsNumber)}
          />
          <span class="soft">{roundName(round)}</span>
        </div>
        {film.weighed.length > 0 && <Weighed film={film} round={round} />}
      </section>
    </Theatre>
  );
}

/** What each trainer might have done in a round, and why. */
function Weighed({ film, round }: { film: Film; round: number }): VNode {
  const ofRound = film.weighed.filter((choice) => choice.round === round);
  const byBattler = Map.groupBy(ofRound, (choice) => choice.position);
  const label = t("What the trainers weighed", "Qué sopesaron los entrenadores");
  return (
    <div class="scroll battle-weighed small" role="group" tabIndex={0} aria-label={label}>
      {ofRound.length === 0 && (
        <p class="soft">
          {t(
            "In each round, you see here what the trainers might do, and why.",
            "En cada turno verás aquí qué pueden hacer los entrenadores y por qué.",
          )}
        </p>
      )}
      {[...byBattler].map(([position, choices]) => (
        <table key={position}>
          <caption>
            {choices[0]?.who} <span class="soft">({film.names[position % 2]})</span>
          </caption>
          <tbody>
            {choices
              .toSorted((one, other) => other.chance - one.chance)
              .map(({ what, whom, chance, reasons }, index) => (
                <tr key={index}>
                  <td class="figure">{percent(chance)}</td>
                  <td>
                    <b>{whom ? `${what} → ${whom}` : what}</b> <span class="soft">{reasons.join(" ")}</span>
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
