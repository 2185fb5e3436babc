// How hard each trainer is for the teams that a player can have by then.
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { field, go, isSet, link, numberField, route, setQuery } from "../../app/route";
import { LongList } from "../../ui/long-list";
import type { Option } from "../../ui/picker";
import { Sentence } from "../../ui/states";
import { percent, t } from "../../words";
import { Curve } from "./curve";
import { chosenTrainers, NumberField, TrainersField, UnusedField } from "./fields";
import { type Fight, FightCard, fightLink, fightsOf, playerNames, Spike } from "./fight";
import { Changes, CHANGES_SHOWN, Figures, MayBeLuck, shift } from "./parts";
import { RunPage, said, Summary } from "./run-page";
import type { LabRun, Overview, Runs } from "./runs";

interface Props {
  overview: Overview<"difficulty">;
}

export function DifficultyTab({ runs, trainers }: { runs: Runs; trainers: Option[] }): VNode {
  const run = (seed: number): LabRun => ({
    difficulty: {
      trainers: chosenTrainers(),
      keep_unused: isSet("unused"),
      teams: numberField("teams"),
      level: numberField("level"),
      seed,
    },
  });
  const fields = (
    <>
      <TrainersField trainers={trainers} />
      <NumberField
        name="teams"
        label={t("Teams against each", "Equipos contra cada uno")}
        usual={t("Automatic", "Automático")}
      />
      <NumberField
        name="level"
        label={t("The player's level", "Nivel del jugador")}
        usual={t("As expected", "El esperado")}
      />
    </>
  );
  return (
    <RunPage
      runner={runs.difficulty}
      run={run}
      fields={fields}
      moreFields={<UnusedField />}
      question={t("Where will players get stuck?", "¿Dónde se atascarán los jugadores?")}
      explanation={t(
        "Each trainer meets many teams that a player could have by then. You get the curve of your game, its spikes, who does the harm in each fight, and what answers it.",
        "Cada entrenador se enfrenta a muchos equipos que un jugador podría tener a esas alturas. Verás la curva de tu juego, sus picos, quién hace el daño en cada combate y qué le hace frente.",
      )}
    >
      {({ overview }) => <DifficultyResult overview={overview} />}
    </RunPage>
  );
}

function DifficultyResult({ overview }: Props): VNode {
  const { report, verdict } = overview;
  const reading = useRef<HTMLDivElement>(null);
  const fights = useMemo(() => fightsOf(overview), [overview]);
  const byId = useMemo(() => new Map(fights.map((fight) => [fight.id, fight])), [fights]);
  const withIds = (ids: string[]): Fight[] => ids.flatMap((id) => byId.get(id) ?? []);
  const hardest = withIds(overview.hardest);
  const chosen = byId.get(field("fight") ?? "") ?? hardest[0];
  const reveal = (): void =>
    reading.current?.querySelector("article h2")?.scrollIntoView({ block: "center" });

  function choose(fight: Fight): void {
    go(fightLink(fight));
    reveal();
  }

  const { path, query } = route.value;
  return (
    <>
      <Summary name="difficulty" report={report} warnings={overview.warnings}>
        {said(overview.terms)}
      </Summary>
      {verdict && <p class={hardest[0]?.is_spike ? "callout error" : "callout good"}>{said(verdict)}</p>}
      {report.removed && (
        <Changes
          count={overview.changed.length}
          added={fights.filter((fight) => !fight.before).map((fight) => fight.id)}
          removed={report.removed}
        >
          <ChangedFights fights={withIds(overview.changed.slice(0, CHANGES_SHOWN))} onChoose={reveal} />
        </Changes>
      )}
      {chosen && report.is_whole_game && <Curve fights={fights} chosen={chosen} onChoose={choose} />}
      {chosen && (
        <div ref={reading} class="balance-reading">
          <FightList fights={field("order") === "hardest" ? hardest : fights} chosen={chosen} />
          <FightCard
            fight={chosen}
            meaning={overview.key}
            studyHref={link(path, { ...Object.fromEntries(query), trainers: chosen.id })}
          />
        </div>
      )}
      <Assumptions overview={overview} />
    </>
  );
}

function FightList({ fights, chosen }: { fights: Fight[]; chosen: Fight }): VNode {
  const isByHardness = field("order") === "hardest";
  return (
    <div class="card balance-fights">
      <div class="row">
        <h2>{t("Fights", "Combates")}</h2>
        <button
          type="button"
          class="push small"
          aria-pressed={isByHardness}
          onClick={() => setQuery({ order: isByHardness ? undefined : "hardest" })}
        >
          {t("Hardest first", "Primero los difíciles")}
        </button>
      </div>
      <LongList
        label={t("Fights", "Combates")}
        items={fights}
        rowHeight={32}
        current={fights.indexOf(chosen)}
      >
        {(fight, _, isTabStop) => (
          <a
            class="list-row"
            href={fightLink(fight)}
            tabIndex={isTabStop ? 0 : -1}
            title={fight.id}
            aria-current={fight === chosen}
          >
            <span class="clipped">
              {fight.number}. {fight.name}
            </span>
            {fight.is_spike && <Spike />}
            <span class="push balance-rate balance-casual" title={playerNames().casual}>
              {percent(fight.casual.win_rate)}
            </span>
            <span class="balance-rate balance-careful" title={playerNames().careful}>
              {percent(fight.careful.win_rate)}
            </span>
          </a>
        )}
      </LongList>
    </div>
  );
}

function ChangedFights({ fights, onChoose }: { fights: Fight[]; onChoose: () => void }): VNode {
  const players = playerNames();
  return (
    <div class="scroll balance-table">
      <Figures
        label={t("Fights that changed", "Combates que han cambiado")}
        words={[t("Fight", "Combate"), t("Now", "Ahora")]}
        figures={[
          t("Its level", "Su nivel"),
          t("The player's", "El del jugador"),
          players.casual,
          players.careful,
        ]}
      >
        {fights.map((fight) => {
          const { change, before } = fight;
          if (!change || !before) return null;
          return (
            <tr key={fight.id}>
              <td>
                <a href={fightLink(fight)} onClick={onChoose}>
                  {fight.number}. {fight.name}
                </a>
              </td>
              <td>
                {change.beyond_noise ? (
                  <span class={change.is_harder ? "tag error" : "tag good"}>
                    {change.is_harder ? t("harder", "más difícil") : t("easier", "más fácil")}
                  </span>
                ) : (
                  <MayBeLuck />
                )}
              </td>
              <td class="figure">{shift(String(before.level), String(fight.level))}</td>
              <td class="figure">{shift(String(before.player_level), String(fight.player_level))}</td>
              <td class="figure">{shift(percent(change.before[0]), percent(change.after[0]))}</td>
              <td class="figure">{shift(percent(change.before[1]), percent(change.after[1]))}</td>
            </tr>
          );
        })}
      </Figures>
    </div>
  );
}

function Assumptions({ overview }: Props): VNode {
  const { route: stops } = overview.report;
  const offers = t("What a player can get, in order", "Qué puede conseguir el jugador, por orden");
  return (
    <>
      <details class="card balance-more">
        <summary>{t("What these figures assume", "Qué se supone en estas cifras")}</summary>
        <dl class="balance-prose">
          {overview.assumptions.map(([subject, assumed], index) => (
            <div key={index}>
              <dt>{said(subject)}</dt>
              <dd>
                <Sentence text={said(assumed)} />
              </dd>
            </div>
          ))}
        </dl>
        <p>{said(overview.advice)}</p>
        <pre>{overview.example.join("\n")}</pre>
      </details>
      {stops.length > 0 && (
        <details class="card balance-more">
          <summary>{offers}</summary>
          <dl class="balance-prose">
            {stops.map(({ map, species }, index) => (
              <div key={index}>
                <dt>{`${map.name || t("Map", "Mapa")} (${map.number})`}</dt>
                <dd>{species.map(({ name }) => name).join(", ")}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
    </>
  );
}
