// Every trainer against every other.
import type { VNode } from "preact";

import { isSet, numberField } from "../../app/route";
import type { Option } from "../../ui/picker";
import { policyNames } from "../../ui/policies";
import { number, percent, signed, t } from "../../words";
import { axisOf, Chart, Mark, through } from "./chart";
import {
  chosenTrainers,
  nameOf,
  NumberField,
  PolicyField,
  policyIn,
  TermsFields,
  termsIn,
  TrainersField,
  UnusedField,
} from "./fields";
import { HeatMap } from "./heat-map";
import { Changes, CHANGES_SHOWN, Figures, Inexact, MayBeLuck, Share, shift } from "./parts";
import { RunPage, Summary } from "./run-page";
import type { LabRun, Overview, Runs } from "./runs";

const USUAL_BATTLES = 20;

interface Props {
  overview: Overview<"tournament">;
}

export function TournamentTab({ runs, trainers }: { runs: Runs; trainers: Option[] }): VNode {
  const run = (seed: number): LabRun => ({
    tournament: {
      teams: chosenTrainers(),
      keep_unused: isSet("unused"),
      battles: numberField("battles") ?? USUAL_BATTLES,
      policy: policyIn("policy"),
      terms: termsIn(),
      seed,
    },
  });
  const fields = (
    <>
      <TrainersField trainers={trainers} />
      <PolicyField name="policy" label={t("They play", "Juegan")} />
      <NumberField
        name="battles"
        label={t("Battles for each pair", "Combates por pareja")}
        usual={USUAL_BATTLES}
      />
    </>
  );
  const moreFields = (
    <>
      <TermsFields />
      <UnusedField />
    </>
  );
  return (
    <RunPage
      runner={runs.tournament}
      run={run}
      fields={fields}
      moreFields={moreFields}
      question={t("Which trainers are the strongest?", "¿Qué entrenadores son los más fuertes?")}
      explanation={t(
        "Every trainer battles every other. You get a ranking, a map of who beats whom, and those who are too strong or too weak for their level. With hundreds of trainers it takes minutes, so pick a few, or ask for fewer battles.",
        "Cada entrenador combate contra todos los demás. Verás una clasificación, un mapa de quién gana a quién y los que son demasiado fuertes o débiles para su nivel. Con cientos de entrenadores tarda minutos: elige unos pocos o pide menos combates.",
      )}
    >
      {({ overview }) => <TournamentResult overview={overview} />}
    </RunPage>
  );
}

function TournamentResult({ overview }: Props): VNode {
  const { report, warnings } = overview;
  const { teams, battles, seed, level, unused } = report;
  const policy = policyNames()[report.policy].toLowerCase();
  return (
    <>
      <Summary name="tournament" report={report} warnings={warnings}>
        {t(
          `${teams.length} trainers. Each pair played ${number(battles)} battles (${policy}), with seed ${seed}.`,
          `${teams.length} entrenadores. Cada pareja ha jugado ${number(battles)} combates (${policy}), con la semilla ${seed}.`,
        )}{" "}
        {level !== null && t(`All were at level ${level}.`, `Todos estaban al nivel ${level}.`)}
      </Summary>
      {report.added && <TournamentChanges overview={overview} />}
      <div class="balance-pair">
        <HeatMap overview={overview} />
        <RatingCurve overview={overview} />
      </div>
      <Ranking overview={overview} />
      {unused && (
        <details class="card balance-more">
          <summary>
            {t("Left out, since no event uses them", "Quedan fuera, porque no los usa ningún evento")} (
            {unused.length})
          </summary>
          <p>{unused.join("; ")}</p>
        </details>
      )}
    </>
  );
}

function TournamentChanges({ overview }: Props): VNode {
  const { report, team_changes: ofTeams, match_changes: ofMatches } = overview;
  const table = (label: string, changes: typeof ofTeams): VNode => (
    <div class="scroll balance-table" tabIndex={0}>
      <Figures label={label} words={[label]} figures={[t("Score", "Puntos"), t("Change", "Cambio")]}>
        {changes.slice(0, CHANGES_SHOWN).map((change, index) => (
          <tr key={index}>
            <td title={change.team}>
              {nameOf(report.teams, change.team)}{" "}
              {change.foe !== null && `${t("against", "contra")} ${nameOf(report.teams, change.foe)} `}
              {!change.beyond_noise && <MayBeLuck />}
            </td>
            <td class="figure">{shift(percent(change.before), percent(change.after))}</td>
            <td class="figure">{signed(100 * change.gain, 1)}</td>
          </tr>
        ))}
      </Figures>
    </div>
  );
  return (
    <Changes
      count={Math.max(ofTeams.length, ofMatches.length)}
      added={report.added ?? []}
      removed={report.removed ?? []}
    >
      <div class="columns">
        {table(t("Trainers", "Entrenadores"), ofTeams)}
        {table(t("Matches", "Enfrentamientos"), ofMatches)}
      </div>
    </Changes>
  );
}

type Standing = Overview<"tournament">["report"]["teams"][number] &
  Overview<"tournament">["teams"][number] & { place: number };

/** Each team with its figures. */
function standings({ report, teams }: Overview<"tournament">): Standing[] {
  return report.teams.flatMap((team, index) => {
    const figures = teams[index];
    return figures ? [{ ...team, ...figures, place: index + 1 }] : [];
  });
}

function RatingCurve({ overview }: Props): VNode {
  const teams = standings(overview).sort((first, second) => first.level - second.level);
  const outliers = teams.filter((team) => team.is_outlier).sort((first, second) => second.lead - first.lead);
  const levels = teams.map((team) => team.level);
  const ratings = teams.flatMap((team) => [team.rating.points, team.usual_rating]);
  const title = t("Strength by level", "Fuerza según el nivel");
  return (
    <div class="card stack">
      <h2>{title}</h2>
      <p class="soft small">
        {t(
          "Each dot is a trainer, and the line is the usual rating at each level. Those furthest from it show their place in the ranking.",
          "Cada punto es un entrenador, y la línea es el Elo habitual en cada nivel. Los que más se alejan muestran su puesto en la clasificación.",
        )}
      </p>
      <Chart
        label={title}
        width={590}
        height={290}
        x={axisOf(t("Mean level in the game", "Nivel medio en el juego"), levels, 8)}
        y={axisOf(t("Rating", "Elo"), ratings, 6)}
      >
        {({ x, y }) => (
          <>
            <polyline
              class="balance-player"
              points={through(teams.map((it) => [x(it.level), y(it.usual_rating)]))}
            />
            {teams.map((team) => (
              <circle
                key={team.id}
                class="balance-careful"
                cx={x(team.level)}
                cy={y(team.rating.points)}
                r={4}
              >
                <title>{`${team.name}: ${team.rating.points}`}</title>
              </circle>
            ))}
            {outliers.map((team) => (
              <Mark
                key={team.id}
                x={x(team.level)}
                y={y(team.rating.points)}
                number={team.place}
                title={team.name}
              />
            ))}
          </>
        )}
      </Chart>
      {outliers.length > 0 && (
        <Figures
          label={t("Furthest from the line", "Los más alejados de la línea")}
          words={[t("Furthest from the line", "Los más alejados de la línea")]}
          figures={[t("Level", "Nivel"), t("Above it", "Por encima")]}
        >
          {outliers.map((team) => (
            <tr key={team.id}>
              <td title={team.id}>
                {team.place}. {team.name}{" "}
                <span class={team.lead > 0 ? "tag error" : "tag note"}>
                  {team.lead > 0 ? t("strong", "fuerte") : t("weak", "débil")}
                </span>
              </td>
              <td class="figure">{number(team.level, 1)}</td>
              <td class="figure">{signed(team.lead)}</td>
            </tr>
          ))}
        </Figures>
      )}
    </div>
  );
}

function Ranking({ overview }: Props): VNode {
  const title = t("Ranking", "Clasificación");
  return (
    <div class="card stack">
      <h2>{title}</h2>
      <p class="soft small">
        {t(
          "A score is the share of battles won, a draw being half. A trainer rated 400 above another wins ten battles for each that it loses.",
          "Los puntos son la parte de combates ganados; un empate vale medio. Quien tiene 400 de Elo más que otro gana diez combates por cada uno que pierde.",
        )}
      </p>
      <div class="scroll balance-table" tabIndex={0}>
        <Figures
          label={title}
          words={[t("Trainer", "Entrenador")]}
          figures={[t("Level", "Nivel"), t("Rating", "Elo"), t("Score", "Puntos")]}
        >
          {standings(overview).map((team) => (
            <tr key={team.id}>
              <td>
                {team.place}. {team.name} <small>{team.id}</small> {!team.exact && <Inexact />}
              </td>
              <td class="figure">{number(team.level, 1)}</td>
              <td class="figure">
                {team.rating.points} <small>±{team.rating.margin}</small>
              </td>
              <td class="figure">
                <Share share={team.score} decimals={1} />
              </td>
            </tr>
          ))}
        </Figures>
      </div>
    </div>
  );
}
