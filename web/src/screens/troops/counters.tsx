// What beats an army, with the unsaved edits and as the game is saved.
import type { VNode } from "preact";

import { link, route, setQuery } from "../../app/route";
import type { Project, Report } from "../../engine/project";
import { number, t } from "../../words";
import { CountField, countFrom } from "./armies";
import { useLongWork, Worked } from "./long-work";
import { nameIn, type Overview, seconds, TroopOptions } from "./names";

type Counter = Report<"troops_counters">["counters"][number];

const USUAL_COUNT = 10;

/** The counters of each army in the saved game. A worker's saved game never changes. */
const savedByWorker = new WeakMap<Project, Map<string, Counter[]>>();

async function savedCounters(project: Project, army: string, known?: Counter[]): Promise<Counter[]> {
  const byArmy = savedByWorker.get(project) ?? new Map<string, Counter[]>();
  savedByWorker.set(project, byArmy);
  const workOut = (): Promise<Counter[]> =>
    project.engine.call("troops_counters", { source: project.outline.folder, army }).then(
      (report) => (report as Report<"troops_counters">).counters,
      // The saved game may lack this troop. There is then nothing to compare with.
      () => [],
    );
  const counters = known ?? byArmy.get(army) ?? (await workOut());
  byArmy.set(army, counters);
  return counters;
}

/** Until the user chooses an enemy, it is `suggested`. */
export function Counters({ overview, suggested }: { overview: Overview; suggested: string }): VNode {
  const { query } = route.value;
  const enemy = overview.members.find(({ id }) => id === query.get("against"))?.id ?? suggested;
  const count = countFrom(query.get("count"), USUAL_COUNT);
  const army = `${enemy}:${count}`;
  const answer = useLongWork(army, async (project, onProgress) => {
    const { isAsSaved } = project;
    const { cost, counters } = await project.ask("troops_counters", { army }, onProgress);
    return {
      army,
      cost,
      counters,
      saved: await savedCounters(project, army, isAsSaved ? counters : undefined),
    };
  });
  return (
    <section class="card stack">
      <div class="row">
        <h2>{t("What beats", "Qué vence a")}</h2>
        <CountField
          label={t("Number of enemies", "Número de enemigos")}
          count={count}
          onChange={(count) => setQuery({ count })}
        />
        <select
          aria-label={t("Enemy", "Enemigo")}
          value={enemy}
          onChange={(event) => setQuery({ against: event.currentTarget.value })}
        >
          <TroopOptions overview={overview} />
        </select>
      </div>
      <Worked answer={answer}>
        {({ army, cost, counters, saved }) => (
          <>
            <table class="troops-counters" aria-label={t("Counters", "Contras")}>
              <thead>
                <tr>
                  <th>{t("Troop", "Tropa")}</th>
                  <th class="figure">{t("Fewest that win", "Mínimo para ganar")}</th>
                  <th class="figure">{t("Their cost", "Su coste")}</th>
                  <th class="figure">{t("Time*", "Tiempo*")}</th>
                </tr>
              </thead>
              <tbody>
                {counters.map((counter) => (
                  <CounterRow
                    key={counter.troop}
                    overview={overview}
                    army={army}
                    counter={counter}
                    saved={saved.find(({ troop }) => troop === counter.troop)}
                  />
                ))}
              </tbody>
            </table>
            <p class="small soft">
              {t(
                `*The time to kill the enemy with an army of its own cost, which is ${number(cost)}.`,
                `*Lo que tarda en matar al enemigo un ejército de su mismo coste, que es ${number(cost)}.`,
              )}
            </p>
          </>
        )}
      </Worked>
    </section>
  );
}

/** Why no number of a troop wins. */
export function whyNever(overview: Overview, verdict: Pick<Counter, "cannot_hurt" | "more_than">): string {
  const target = nameIn(overview.members, verdict.cannot_hurt);
  if (verdict.cannot_hurt) return t(`Cannot hurt ${target}`, `No puede herir a ${target}`);
  const most = number(verdict.more_than ?? 0);
  return t(`Does not win even with ${most}`, `No gana ni con ${most}`);
}

function CounterRow(props: {
  overview: Overview;
  army: string;
  counter: Counter;
  saved: Counter | undefined;
}): VNode {
  const { overview, army, counter, saved } = props;
  const name = nameIn(overview.members, counter.troop);
  const change = saved && saved.break_even !== counter.break_even && (
    <Change was={saved.break_even} now={counter.break_even} />
  );
  if (counter.break_even === null) {
    return (
      <tr class="soft">
        <td>{name}</td>
        <td colSpan={3} class="figure small">
          {change} {whyNever(overview, counter)}
        </td>
      </tr>
    );
  }
  return (
    <tr>
      <td>
        <a
          href={link(["troops", "fight"], { first: `${counter.troop}:${counter.break_even}`, second: army })}
          title={t("See this fight", "Ver este combate")}
        >
          {name}
        </a>
      </td>
      <td class="figure">
        {change} <b>{number(counter.break_even)}</b>
      </td>
      <td class="figure">{number(counter.cost ?? 0)}</td>
      <td class="figure">{counter.seconds === null ? "–" : seconds(counter.seconds)}</td>
    </tr>
  );
}

/** What it took in the saved game. null means that no number wins. */
function Change({ was, now }: { was: number | null; now: number | null }): VNode {
  const isStronger = (now ?? Infinity) < (was ?? Infinity);
  return (
    <span
      class={isStronger ? "tag note" : "tag warning"}
      title={t("In the saved game", "En el juego guardado")}
    >
      {was === null ? t("was never", "antes nunca") : t(`was ${number(was)}`, `antes ${number(was)}`)}
    </span>
  );
}
