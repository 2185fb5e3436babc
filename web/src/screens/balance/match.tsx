// Many battles between two trainers.
import type { VNode } from "preact";

import { field, link, numberField, setQuery } from "../../app/route";
import { useGame } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { type Option, Picker } from "../../ui/picker";
import { policyNames } from "../../ui/policies";
import { number, percent, t } from "../../words";
import { nameOf, NumberField, PolicyField, policyIn, TermsFields, termsIn } from "./fields";
import { Figures, range } from "./parts";
import { RunPage, Summary } from "./run-page";
import type { LabRun, Overview, Result, Runs } from "./runs";

const USUAL_BATTLES = 1000;
const SIDES = [0, 1] as const;

type Outcome = Overview<"sim">["now"];

export function MatchTab({ runs, trainers }: { runs: Runs; trainers: Option[] }): VNode {
  const first = field("first") ?? trainers.at(-2)?.id ?? trainers[0]?.id;
  const second = field("second") ?? trainers.at(-1)?.id;
  const run = (seed: number): LabRun => ({
    sim: {
      lineup: { first, second, terms: termsIn() },
      battles: numberField("battles") ?? USUAL_BATTLES,
      policy: [policyIn("policy"), policyIn("second_policy")],
      seed,
    },
  });
  const fields = (
    <>
      <Picker
        label={t("First trainer", "Primer entrenador")}
        options={trainers}
        value={first}
        onChange={(id) => setQuery({ first: id })}
      />
      <PolicyField name="policy" label={t("The first plays", "El primero juega")} />
      <Picker
        label={t("Second trainer", "Segundo entrenador")}
        options={trainers}
        value={second}
        onChange={(id) => setQuery({ second: id })}
      />
      <PolicyField name="second_policy" label={t("The second plays", "El segundo juega")} />
      <NumberField name="battles" label={t("Battles", "Combates")} usual={USUAL_BATTLES} />
    </>
  );
  return (
    <RunPage
      runner={runs.sim}
      run={run}
      fields={fields}
      moreFields={<TermsFields />}
      question={t("Who wins, and how often?", "¿Quién gana, y cuántas veces?")}
      explanation={t(
        "Pick two trainers, and they will battle many times with your game's own rules.",
        "Elige dos entrenadores y combatirán muchas veces con las reglas de tu juego.",
      )}
    >
      {(result) => <MatchResult result={result} trainers={trainers} />}
    </RunPage>
  );
}

function MatchResult({ result, trainers }: { result: Result<"sim">; trainers: Option[] }): VNode {
  const { now, before, warnings } = result.overview;
  const { battles, seed, teams } = now.report;
  // A replay is of the game as it now is.
  const isCurrent = useGame().unsaved.value === result.edits;
  // A trainer against itself has no two names.
  const sideNames = [t("First side", "Primer bando"), t("Second side", "Segundo bando")];
  const names = teams?.map((id) => nameOf(trainers, id)) ?? sideNames;
  return (
    <>
      <Summary name="sim" report={now.report} warnings={warnings}>
        {t(
          `${number(battles)} battles, with seed ${seed}.`,
          `${number(battles)} combates, con la semilla ${seed}.`,
        )}{" "}
        {before &&
          t(
            "The saved game and the edited one played with the same dice.",
            "El juego guardado y el editado han jugado con los mismos dados.",
          )}
      </Summary>
      {result.order.compares && !before && (
        <p class="callout">
          {t(
            "The saved game cannot play this match, so there is nothing to compare it with.",
            "El juego guardado no puede jugar este enfrentamiento, así que no hay con qué compararlo.",
          )}
        </p>
      )}
      <div class="columns">
        {before && <Score title={t("The saved game", "El juego guardado")} outcome={before} names={names} />}
        <Score
          title={before ? t("With your edits", "Con tus cambios") : t("Who wins", "Quién gana")}
          outcome={now}
          replay={isCurrent ? replayLink(result) : undefined}
          names={names}
        />
      </div>
    </>
  );
}

/** The address at which a battle of this run can be watched, by its number. */
type ReplayLink = (battle: number) => string;

/** There is none for a run with no bags, since a replay always has them. */
function replayLink({ order: { run } }: Result<"sim">): ReplayLink | undefined {
  if (!("sim" in run) || run.sim.lineup?.terms?.no_bag) return undefined;
  const { lineup, policy, seed } = run.sim;
  const same = {
    first: lineup?.first as string,
    second: lineup?.second as string,
    first_policy: policy?.[0],
    second_policy: policy?.[1],
    size: lineup?.terms?.size ?? undefined,
    level: lineup?.terms?.level ?? undefined,
    seed,
  };
  return (battle) => link(["battle", "replay"], { ...same, battle, at: 0 });
}

interface ScoreProps {
  title: string;
  outcome: Outcome;
  names: string[];
  replay?: ReplayLink;
}

function Score({ title, outcome, names, replay }: ScoreProps): VNode {
  const { wins, draws, win_rates: rates, intervals, policies, examples } = outcome.report;
  const rounds = number(outcome.mean_rounds, 1);
  return (
    <div class="card stack">
      <h2>{title}</h2>
      <div class="balance-versus" aria-hidden="true">
        {SIDES.map((side) => (
          <p key={side}>
            <strong>{percent(rates[side], 1)}</strong>
            {names[side]}
          </p>
        ))}
        <div class="balance-tug">
          <span style={{ flexGrow: rates[0] }} />
          <span style={{ flexGrow: outcome.draw_rate }} />
          <span style={{ flexGrow: rates[1] }} />
        </div>
      </div>
      <Figures
        label={title}
        words={[t("Trainer", "Entrenador")]}
        figures={[
          t("Wins", "Victorias"),
          t("Share", "Porcentaje"),
          t("Allowing for luck", "Contando con el azar"),
        ]}
      >
        {SIDES.map((side) => (
          <tr key={side}>
            <td>
              {names[side]} <small>{policyNames()[policies[side]]}</small>
            </td>
            <td class="figure">{number(wins[side])}</td>
            <td class="figure">{percent(rates[side], 1)}</td>
            <td class="figure">{range(intervals[side], 1)}</td>
          </tr>
        ))}
        {draws > 0 && (
          <tr>
            <td>{t("Draws", "Empates")}</td>
            <td class="figure">{number(draws)}</td>
            <td class="figure">{percent(outcome.draw_rate, 1)}</td>
            <td />
          </tr>
        )}
      </Figures>
      {replay && (
        <div class="row">
          {SIDES.map((side) => {
            const example = examples[side];
            return example === null ? null : (
              <a key={side} class="button" href={replay(example)}>
                <Icon name="play" />
                {t(`Watch ${names[side] ?? ""} win`, `Ver ganar a ${names[side] ?? ""}`)}
              </a>
            );
          })}
        </div>
      )}
      <p class="soft small">
        {t(
          `A battle lasts ${rounds} rounds on average. The last column holds the true share 19 times in 20, and more battles narrow it.`,
          `Un combate dura ${rounds} turnos de media. La última columna contiene el porcentaje real 19 de cada 20 veces, y se estrecha con más combates.`,
        )}
      </p>
    </div>
  );
}

/** The address of this tab, ready for two trainers to meet on the terms of a tournament. */
export function matchLink(first: string, second: string, terms: Overview<"tournament">["report"]): string {
  const { policy, size, level } = terms;
  return link(["balance", "match"], {
    first,
    second,
    policy,
    second_policy: policy,
    size,
    level: level ?? undefined,
    // A report does not say whether the bags were shut.
    no_bag: field("no_bag"),
  });
}
