// Plays the game's scenarios, with the unsaved edits, and shows how each went.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { link, route, setQuery } from "../../app/route";
import { EngineError } from "../../engine/engine";
import type { Report } from "../../engine/project";
import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { Answered, Empty, Sentence } from "../../ui/states";
import { counted, number, t } from "../../words";
import { linkTo, ownFiles } from "./files";
import { Paged } from "./paged";

type Played = Report<"test">["scenarios"][number];
type Finding = Played["diagnostics"][number];

/** The engine words these two refusals for the command line, so the page has its own words for them. */
type Outcome = Report<"test"> | "none match" | "rules have errors";

async function play(game: Game, only: string): Promise<Outcome> {
  try {
    return await game.ask("test", { only, log: true });
  } catch (error) {
    if (error instanceof EngineError && error.place === "only") return "none match";
    if (error instanceof EngineError && error.code === "pack_errors") return "rules have errors";
    throw error;
  }
}

export function Scenarios({ onNew }: { onNew: () => void }): VNode {
  const game = useGame();
  const only = route.value.query.get("only") ?? "";
  const hasAny = ownFiles(game).some(({ kind }) => kind === "scenarios");
  const answer = useWork(hasAny ? only : undefined, () => play(game, only));
  if (!hasAny) {
    return (
      <Empty icon="play" title={t("This game has no scenarios yet", "Este juego aún no tiene escenarios")}>
        <p>
          {t(
            "A scenario is a short battle, and what must be true after it. It tells you when a change breaks a rule.",
            "Un escenario es un combate corto y lo que debe cumplirse al acabar. Te avisa cuando un cambio rompe una regla.",
          )}
        </p>
        <button type="button" class="primary" onClick={onNew}>
          {t("Write a scenario", "Escribir un escenario")}
        </button>
      </Empty>
    );
  }
  const label = t("Only this title or file", "Solo este título o archivo");
  const report = typeof answer.report === "object" ? answer.report : undefined;
  return (
    <>
      <div class="row">
        <input
          type="search"
          size={32}
          aria-label={label}
          placeholder={label}
          value={only}
          onInput={(event) => setQuery({ only: event.currentTarget.value })}
        />
        <p class="row" role="status">
          {report && <Totals report={report} />}
        </p>
      </div>
      <Answered answer={answer}>{(outcome) => <Results outcome={outcome} />}</Answered>
    </>
  );
}

function Totals({ report: { passed, failed } }: { report: Report<"test"> }): VNode {
  return (
    <>
      <span class={passed > 0 ? "tag good" : "tag"}>
        {counted(passed, t("passed", "superado"), t("passed", "superados"))}
      </span>{" "}
      <span class={failed > 0 ? "tag error" : "tag"}>
        {counted(failed, t("failed", "fallido"), t("failed", "fallidos"))}
      </span>
    </>
  );
}

function Results({ outcome }: { outcome: Outcome }): VNode {
  if (outcome === "none match") {
    return (
      <Empty icon="search" title={t("No scenario to run", "No hay escenarios que ejecutar")}>
        {t("Clear the field above, or write one.", "Vacía el campo de arriba o escribe uno.")}
      </Empty>
    );
  }
  if (outcome === "rules have errors") {
    return (
      <Empty icon="problems" title={t("The rule files have errors", "Los archivos de reglas tienen errores")}>
        <a href={link(["problems"])}>{t("See the problems", "Ver los problemas")}</a>
      </Empty>
    );
  }
  const failedFirst = outcome.scenarios.toSorted(
    (first, second) => Number(first.passed) - Number(second.passed),
  );
  return (
    <>
      <Paged items={outcome.diagnostics}>{(finding) => <Mistake finding={finding} />}</Paged>
      <Paged items={failedFirst}>{(played) => <Scenario played={played} />}</Paged>
    </>
  );
}

function PlaceLink({ place }: { place: { file: string; line: number; column?: number } }): VNode {
  return (
    <a href={linkTo(place)}>
      {useGame().shortName(place.file)}:{place.line}
    </a>
  );
}

function Mistake({ finding }: { finding: Finding }): VNode {
  return (
    <p class="callout error">
      <PlaceLink place={finding} />{" "}
      <Sentence text={[finding.message, finding.help].filter(Boolean).join("\n")} />
    </p>
  );
}

function Scenario({ played }: { played: Played }): VNode {
  const [showsLog, setShowsLog] = useState(false);
  return (
    <article class="card stack editor-scenario">
      <div class="row">
        <span class={played.passed ? "tag good" : "tag error"}>
          {played.passed ? t("Passed", "Superado") : t("Failed", "Fallido")}
        </span>
        <h2>{played.title}</h2>
        <span class="push small">
          <PlaceLink place={played} />
        </span>
        <button type="button" class="quiet" aria-expanded={showsLog} onClick={() => setShowsLog(!showsLog)}>
          {showsLog ? t("Hide the battle", "Ocultar el combate") : t("Show the battle", "Ver el combate")}
        </button>
      </div>
      {played.diagnostics.map((finding, index) => (
        <Mistake key={index} finding={finding} />
      ))}
      {showsLog &&
        played.log?.map((events, round) => (
          <div key={round} hidden={events.length === 0}>
            <h3>
              {round === 0 ? t("Start", "Inicio") : t(`Round ${number(round)}`, `Ronda ${number(round)}`)}
            </h3>
            <p class="editor-log">{events.join("\n")}</p>
          </div>
        ))}
    </article>
  );
}
