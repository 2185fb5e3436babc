// Two armies, and how their fight goes. It is played again at each change.
import type { VNode } from "preact";

import { route, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { counted, number, t } from "../../words";
import { ArmyFields, countFrom, NEW_SQUAD_SIZE, readArmy, type Squad, writeArmy } from "./armies";
import { whyNever } from "./counters";
import { useLongWork, Worked } from "./long-work";
import { nameIn, type Overview, seconds, TroopLink } from "./names";

type Answer = Report<"troops_fight">;
type Played = Extract<Answer, { ticks: number }>;
type Side = 0 | 1;

const SIDES: Side[] = [0, 1];
/** What the address calls each army. */
const ARMY_KEYS = ["first", "second"] as const;

const armyName = (side: Side): string => t(`Army ${side + 1}`, `Ejército ${side + 1}`);
const fightIn = (answer: Answer): Played | undefined =>
  "ticks" in answer ? answer : (answer.fight ?? undefined);

/** The army in the address, or else some troops of one faction. */
function askedArmy(overview: Overview, side: Side): Squad[] {
  const written = readArmy(route.value.query.get(ARMY_KEYS[side]) ?? "", overview);
  if (written.length > 0) return written;
  const troops = overview.members.filter((member) => !member.is_building);
  const ofFaction = troops.find(({ id }) => overview.factions[side]?.members.includes(id));
  const troop = ofFaction ?? troops[side] ?? overview.members[0];
  return troop ? [{ troop: troop.id, count: NEW_SQUAD_SIZE }] : [];
}

export function Fight({ overview }: { overview: Overview }): VNode {
  const { query } = route.value;
  const asked = [askedArmy(overview, 0), askedArmy(overview, 1)] as const;
  const canFindFewest = asked[0].length === 1;
  const canMatchCost = canFindFewest && asked[1].length === 1;
  const findsFewest = canFindFewest && query.get("find") === "fewest";
  const matchesCost = canMatchCost && query.get("find") === "equal";
  const withoutNumber = (side: Side): string => asked[side][0]?.troop ?? "";
  const request = {
    army: [
      findsFewest || matchesCost ? withoutNumber(0) : writeArmy(asked[0]),
      matchesCost ? withoutNumber(1) : writeArmy(asked[1]),
    ],
    break_even: findsFewest,
    equal_cost: matchesCost,
    costs: true,
    terrain: overview.terrains.find(({ id }) => id === query.get("terrain"))?.id,
    seed: countFrom(query.get("seed"), 0),
  };
  const answer = useLongWork(JSON.stringify(request), (project, onProgress) =>
    project.ask("troops_fight", request, onProgress),
  );

  // The fields show the numbers that the engine found, and a change goes on from those.
  const found =
    (findsFewest || matchesCost) && !answer.isLoading && answer.report ? fightIn(answer.report) : undefined;
  const shown = (side: Side): Squad[] => found?.armies[side] ?? asked[side];
  const change = (changes: Record<string, string>): void =>
    setQuery({ first: writeArmy(shown(0)), second: writeArmy(shown(1)), find: "", ...changes });

  return (
    <>
      <div class="row troops-options">
        <label class="choice">
          {t("Terrain", "Terreno")}
          <select
            value={request.terrain ?? ""}
            onChange={(event) => setQuery({ terrain: event.currentTarget.value })}
          >
            <option value="">{t("Open ground", "Campo abierto")}</option>
            {overview.terrains.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label
          class="choice"
          title={t("The same seed gives the same fight.", "La misma semilla da el mismo combate.")}
        >
          {t("Seed", "Semilla")}
          <input
            type="number"
            class="troops-count"
            min={0}
            placeholder="0"
            value={query.get("seed") ?? ""}
            onInput={(event) => setQuery({ seed: event.currentTarget.value })}
          />
        </label>
        <button
          type="button"
          class="push"
          aria-pressed={matchesCost}
          disabled={!canMatchCost}
          title={t(
            "It needs one kind of troop in each army.",
            "Necesita un solo tipo de tropa en cada ejército.",
          )}
          onClick={() => change({ find: matchesCost ? "" : "equal" })}
        >
          {t("Equal cost", "Igual coste")}
        </button>
        <button
          type="button"
          aria-pressed={findsFewest}
          disabled={!canFindFewest}
          title={t(
            "It needs one kind of troop in army 1.",
            "Necesita un solo tipo de tropa en el ejército 1.",
          )}
          onClick={() => change({ find: findsFewest ? "" : "fewest" })}
        >
          {t("Fewest of army 1 that win", "Mínimo del ejército 1 para ganar")}
        </button>
      </div>
      <div class="columns troops-armies">
        {SIDES.map((side) => (
          <section key={side} class="card stack" aria-label={armyName(side)}>
            <h2>{armyName(side)}</h2>
            <ArmyFields
              overview={overview}
              squads={shown(side)}
              onChange={(squads) => change({ [ARMY_KEYS[side]]: writeArmy(squads) })}
            />
          </section>
        ))}
      </div>
      <Worked answer={answer}>{(report) => <Outcome overview={overview} answer={report} />}</Worked>
    </>
  );
}

function headline(overview: Overview, fight: Played): string {
  const time = seconds(fight.seconds);
  if (fight.winner === null) {
    const why = nameIn(overview.endings, fight.ending);
    return t(`A draw after ${time}: ${why}.`, `Empate a los ${time}: ${why}.`);
  }
  const left = counted(
    fight.survivors[fight.winner] ?? 0,
    t("survivor", "superviviente"),
    t("survivors", "supervivientes"),
  );
  return t(
    `Army ${fight.winner + 1} wins after ${time}, with ${left}.`,
    `El ejército ${fight.winner + 1} gana en ${time}, con ${left}.`,
  );
}

function Outcome({ overview, answer }: { overview: Overview; answer: Answer }): VNode {
  const fight = fightIn(answer);
  const failure =
    "ticks" in answer ? "" : `${nameIn(overview.members, answer.troop)}: ${whyNever(overview, answer)}.`;
  return (
    <>
      <p
        class={fight && fight.winner !== null ? "callout good troops-headline" : "callout troops-headline"}
        role="status"
      >
        {fight ? headline(overview, fight) : failure}
      </p>
      {fight && (
        <div class="columns troops-armies">
          {SIDES.map((side) => (
            <ArmyResult key={side} overview={overview} fight={fight} side={side} />
          ))}
        </div>
      )}
    </>
  );
}

function ArmyResult({ overview, fight, side }: { overview: Overview; fight: Played; side: Side }): VNode {
  const best = fight.best_counter[side];
  return (
    <section class="card stack">
      <div class="row">
        <h2>{armyName(side)}</h2>
        {fight.winner === side && <span class="tag good">{t("Winner", "Ganador")}</span>}
        <span class="small soft push">
          {t("Cost", "Coste")} {number(fight.costs?.[side] ?? 0)}
        </span>
      </div>
      <table class="troops-result" aria-label={armyName(side)}>
        <thead>
          <tr>
            <th>{t("Troop", "Tropa")}</th>
            <th class="figure">{t("Left", "Quedan")}</th>
            <th class="figure">{t("HP left", "PV restantes")}</th>
            <th class="figure">{t("Kills", "Bajas causadas")}</th>
            <th class="figure">{t("Damage", "Daño")}</th>
            <th class="figure">{t("Extra by type", "Extra por tipo")}</th>
          </tr>
        </thead>
        <tbody>
          {fight.armies[side].map((squad) => (
            <tr key={squad.troop}>
              <td>
                <TroopLink overview={overview} id={squad.troop} />
                {Object.entries(squad.effects).map(([id, count]) => (
                  <span key={id} class="tag">
                    {nameIn(overview.conditions, id)} ({number(count)})
                  </span>
                ))}
              </td>
              <td class="figure">
                {number(squad.survivors)} / {number(squad.count)}
                <span class="troops-bar">
                  <span style={{ width: `${(100 * squad.survivors) / squad.count}%` }} />
                </span>
              </td>
              <td class="figure">{number(squad.hp)}</td>
              <td class="figure">{number(squad.kills)}</td>
              <td class="figure">{number(squad.damage)}</td>
              <td class="figure">{number(squad.extra_damage)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {best !== null && (
        <p class="small soft">
          {t("Best counter:", "Mejor contra:")} <TroopLink overview={overview} id={best} />
        </p>
      )}
    </section>
  );
}
