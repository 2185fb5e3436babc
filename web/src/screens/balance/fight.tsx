// One fight of the difficulty report: how players do, who does the harm, and what answers it.
import type { VNode } from "preact";

import { link, route } from "../../app/route";
import { SpeciesSprite } from "../../ui/sprite";
import { number, percent, t } from "../../words";
import { Figures, Inexact, range, Share } from "./parts";
import { said, type Text } from "./run-page";
import type { Overview } from "./runs";

export type Fight = Overview<"difficulty">["report"]["fights"][number] &
  Overview<"difficulty">["fights"][number];

/** Each fight with its figures. */
export function fightsOf({ report, fights }: Overview<"difficulty">): Fight[] {
  return report.fights.flatMap((fight, index) => {
    const figures = fights[index];
    return figures ? [{ ...fight, ...figures }] : [];
  });
}

export function fightLink(fight: Fight): string {
  const { path, query } = route.value;
  return link(path, { ...Object.fromEntries(query), fight: fight.id });
}

export function playerNames(): Record<"casual" | "careful", string> {
  return { casual: t("Casual player", "Jugador casual"), careful: t("Careful player", "Jugador cuidadoso") };
}

export function Spike(): VNode {
  return <span class="tag error">{t("spike", "pico")}</span>;
}

function Species({ species }: { species: Fight["members"][number]["species"] }): VNode {
  return (
    <a href={link(["dex", "species", species.id])}>
      <SpeciesSprite species={species.id} side="icon" />
      {species.name}
    </a>
  );
}

export function FightCard({
  fight,
  meaning,
  studyHref,
}: {
  fight: Fight;
  meaning: Text;
  studyHref: string;
}): VNode {
  const harm = t("Who does the harm", "Quién hace el daño");
  const answers = t("What answers it", "Qué le hace frente");
  return (
    <article class="card stack balance-fight" aria-label={fight.name}>
      <div>
        <h2>
          {fight.number}. {fight.name} {fight.is_spike && <Spike />} {!fight.exact && <Inexact />}
        </h2>
        <p class="soft small">
          {[fight.id, said(fight.place)].filter(Boolean).join(" · ")} ·{" "}
          <a href={link(["dex", "trainers", fight.id])}>
            {t("See or change its team", "Ver o cambiar su equipo")}
          </a>
        </p>
      </div>
      <p>{said(fight.player)}</p>
      <Figures
        label={t("How players do", "Cómo les va a los jugadores")}
        words={[t("How players do", "Cómo les va a los jugadores")]}
        figures={[
          t("Members lost", "Bajas"),
          t("Allowing for luck", "Contando con el azar"),
          t("Wins", "Gana"),
        ]}
      >
        {(["casual", "careful"] as const).map((player) => (
          <tr key={player}>
            <td>{playerNames()[player]}</td>
            <td class="figure">{number(fight[player].fainted, 1)}</td>
            <td class="figure">{range(fight[player].interval)}</td>
            <td class="figure">
              <Share share={fight[player].win_rate} />
            </td>
          </tr>
        ))}
      </Figures>
      <Figures
        label={harm}
        words={[harm]}
        figures={[t("Level", "Nivel"), t("Knockouts", "Debilita"), t("Harm", "Daño")]}
      >
        {fight.members.map((member, index) => (
          <tr key={index} class="error">
            <td>
              <Species species={member.species} />
            </td>
            <td class="figure">{member.level}</td>
            <td class="figure">{number(member.knockouts, 1)}</td>
            <td class="figure">
              <Share share={member.harm} />
            </td>
          </tr>
        ))}
      </Figures>
      {fight.answers ? (
        <Figures
          label={answers}
          words={[answers]}
          figures={[t("HP taken", "PS quitados"), t("Duels won", "Duelos ganados")]}
        >
          {fight.answers.map((answer, index) => {
            const origin = fight.origins[index];
            return (
              <tr key={answer.species.id} class="good">
                <td>
                  <Species species={answer.species} /> <small>{origin && said(origin)}</small>
                </td>
                <td class="figure">{percent(answer.damage)}</td>
                <td class="figure">
                  <Share share={answer.win_rate} />
                </td>
              </tr>
            );
          })}
        </Figures>
      ) : (
        <p>
          {t(
            "Answers were looked for only in the hardest fights.",
            "Solo se han buscado respuestas para los combates más difíciles.",
          )}{" "}
          <a href={studyHref}>
            {t("Pick this trainer, and run again.", "Elige a este entrenador y vuelve a simular.")}
          </a>
        </p>
      )}
      <p class="soft small">{said(meaning)}</p>
    </article>
  );
}
