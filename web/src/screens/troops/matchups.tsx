// Every troop against every other: one hit, or a fight at equal cost.
import type { VNode } from "preact";

import { link, route, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { Answered, Empty } from "../../ui/states";
import { counted, number, percent, t } from "../../words";
import { HeatGrid, Legend } from "./heat-grid";
import { useLongWork, Worked } from "./long-work";
import { attackName, nameIn, type Overview, seconds, TroopLink } from "./names";

type Hit = Report<"troops_hit">;

interface Shade {
  text: string;
  level: number | undefined;
}

/** The most troops on each side of the grid. A page with many thousands of cells is slow, and nobody can read it. */
const MOST_SHOWN = 60;

function shadeOfMargin(margin: number): Shade {
  return { text: margin === 0 ? "=" : `${margin > 0 ? "+" : ""}${number(100 * margin)}`, level: margin };
}

function shadeOfHit({ damage, base }: Pick<Hit, "damage" | "base">): Shade {
  if (damage === null) return { text: "×", level: undefined };
  return { text: number(damage, 1), level: base ? damage / base - 1 : -1 };
}

export function Matchups({ overview }: { overview: Overview }): VNode {
  const { query } = route.value;
  const showsHits = query.get("show") === "hits";
  const factions = overview.factions.flatMap(({ faction }) => faction ?? []);
  // A large game starts with one faction, so that the page is not kept waiting for every pair.
  const isLarge = overview.members.length > MOST_SHOWN && factions.length > 0;
  const faction =
    factions.find(({ id }) => id === query.get("faction")) ?? (isLarge ? factions[0] : undefined);
  const request = {
    only: showsHits ? ("matchups" as const) : ("fights" as const),
    faction: faction ? [faction.id] : [],
  };
  const answer = useLongWork(JSON.stringify(request), async (project, onProgress) => ({
    isOfHits: showsHits,
    report: await project.ask("troops_report", request, onProgress),
  }));
  return (
    <>
      <div class="row">
        <button type="button" aria-pressed={!showsHits} onClick={() => setQuery({ show: "" })}>
          {t("A fight at equal cost", "Un combate a igual coste")}
        </button>
        <button type="button" aria-pressed={showsHits} onClick={() => setQuery({ show: "hits" })}>
          {t("One hit", "Un golpe")}
        </button>
        {factions.length > 0 && (
          <select
            class="push"
            aria-label={t("Faction", "Facción")}
            value={faction?.id ?? ""}
            onChange={(event) => setQuery({ faction: event.currentTarget.value })}
          >
            {!isLarge && <option value="">{t("All factions", "Todas las facciones")}</option>}
            {factions.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </div>
      <Worked answer={answer}>{(result) => <Grid overview={overview} {...result} />}</Worked>
    </>
  );
}

function Grid(props: { overview: Overview; isOfHits: boolean; report: Report<"troops_report"> }): VNode {
  const { overview, isOfHits, report } = props;
  const { query } = route.value;
  const grid: Record<string, object> = isOfHits ? report.hits : report.margins;
  const allColumns = Object.keys(Object.values(grid)[0] ?? {});
  const rows = Object.keys(grid).slice(0, MOST_SHOWN);
  const columns = allColumns.slice(0, MOST_SHOWN);
  const troop = rows.find((id) => id === query.get("troop")) ?? rows[0];
  const foe = columns.find((id) => id === query.get("foe")) ?? columns[1] ?? columns[0];
  if (troop === undefined || foe === undefined) {
    return <Empty icon="troops" title={t("None of these can fight", "Ninguno de estos puede combatir")} />;
  }

  const name = (id: string | undefined): string => nameIn(overview.members, id);
  const shadeAt = (own = "", other = ""): Shade =>
    isOfHits
      ? shadeOfHit(report.hits[own]?.[other] ?? { damage: null })
      : shadeOfMargin(report.margins[own]?.[other] ?? 0);
  return (
    <div class="troops-pair troops-matchups">
      <section class="card stack">
        <HeatGrid
          label={t("Match-ups", "Enfrentamientos")}
          corner={t("troop ↓ foe →", "tropa ↓ rival →")}
          rows={rows.map(name)}
          columns={columns.map(name)}
          chosen={{ row: rows.indexOf(troop), column: columns.indexOf(foe) }}
          onChoose={({ row, column }) => setQuery({ troop: rows[row], foe: columns[column] })}
          cell={({ row, column }) => {
            const { text, level } = shadeAt(rows[row], columns[column]);
            const draw = (tabIndex: number): VNode => (
              <button type="button" tabIndex={tabIndex}>
                {text}
              </button>
            );
            return { level, draw };
          }}
        />
        {allColumns.length > MOST_SHOWN && (
          <p class="callout warning">
            {t(
              `Only the first ${MOST_SHOWN} of ${allColumns.length} are shown. Put your troops in smaller factions to see the others.`,
              `Solo se muestran ${MOST_SHOWN} de ${allColumns.length}. Reparte tus tropas en facciones más pequeñas para ver el resto.`,
            )}
          </p>
        )}
      </section>
      <section class="card stack">
        <h2>
          <TroopLink overview={overview} id={troop} /> {t("against", "contra")}{" "}
          <TroopLink overview={overview} id={foe} />
        </h2>
        <HitLine overview={overview} attacker={troop} defender={foe} />
        {troop !== foe && <HitLine overview={overview} attacker={foe} defender={troop} />}
        <a class="button" href={link(["troops", "fight"], { first: troop, second: foe, find: "equal" })}>
          <Icon name="battle" />
          {t("See their fight", "Ver su combate")}
        </a>
        <Key isOfHits={isOfHits} />
      </section>
    </div>
  );
}

function Key({ isOfHits }: { isOfHits: boolean }): VNode {
  return (
    <div class="stack troops-key">
      {isOfHits ? (
        <Legend less={t("less damage", "menos daño")} more={t("more", "más")} />
      ) : (
        <Legend less={t("the row loses", "la fila pierde")} more={t("it wins", "gana")} />
      )}
      <p class="small soft">
        {isOfHits
          ? t(
              "Each cell is the damage of one hit, after the table and armour points. Its colour compares that with the attacker's own damage. × is out of reach.",
              "Cada casilla es el daño de un golpe, tras la tabla y los puntos de armadura. Su color lo compara con el daño propio del atacante. × es fuera de alcance.",
            )
          : t(
              "Each cell is the percent of its HP that the winner keeps, on open ground. = is a draw. A row that is mostly blue is a bargain.",
              "Cada casilla es el porcentaje de sus PV que conserva el ganador, en campo abierto. = es un empate. Una fila casi toda azul es una ganga.",
            )}
      </p>
    </div>
  );
}

function HitLine({
  overview,
  attacker,
  defender,
}: {
  overview: Overview;
  attacker: string;
  defender: string;
}): VNode {
  const answer = useAnswer("troops_hit", { attacker, defender });
  const name = nameIn(overview.members, attacker);
  return (
    <div>
      <h3 class="small soft">{t(`A hit of ${name}`, `Un golpe de ${name}`)}</h3>
      <Answered answer={answer}>{(hit) => <HitFigures overview={overview} hit={hit} />}</Answered>
    </div>
  );
}

function HitFigures({ overview, hit }: { overview: Overview; hit: Hit }): VNode {
  if (hit.damage === null) return <p>{t("It cannot reach.", "No alcanza.")}</p>;
  const types = `${attackName(overview, hit.attack)} → ${nameIn(overview.armor_types, hit.armor)}`;
  const atStart = hit.opening?.damage;
  return (
    <>
      <p>
        <b>{t(`${number(hit.damage, 2)} damage`, `${number(hit.damage, 2)} de daño`)}</b>
      </p>
      {hit.kill && (
        <p class="small">{`${counted(hit.kill.hits, t("hit", "golpe"), t("hits", "golpes"))} ${t("to kill", "para matar")} (${seconds(hit.kill.seconds)})`}</p>
      )}
      <p class="small soft">
        <a href={link(["troops", "table"], { attack: hit.attack ?? "", armor: hit.armor ?? "" })}>
          {types}: {percent((hit.percent ?? 0) / 100, 2)}
        </a>
        {hit.factor !== 1 && ` · ${t("armour", "armadura")} ×${number(hit.factor ?? 1, 2)}`}
      </p>
      {typeof atStart === "number" && atStart !== hit.damage && (
        <p class="small soft">
          {t("At the start of a fight:", "Al empezar un combate:")} {number(atStart, 2)}
        </p>
      )}
    </>
  );
}
