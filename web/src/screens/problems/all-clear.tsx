// What a game with no findings shows. It is often the first page that a maker sees, so it leads on to the others.
import type { VNode } from "preact";

import { link } from "../../app/route";
import { useGame } from "../../game/hooks";
import { Icon, type IconName } from "../../ui/icon";
import { t } from "../../words";

function nextSteps(): { screen: IconName; title: string; text: string }[] {
  return [
    {
      screen: "dex",
      title: t("Browse the dex", "Explora la dex"),
      text: t(
        "Look up species, moves, routes and trainers, and change their values.",
        "Consulta especies, movimientos, rutas y entrenadores, y cambia sus valores.",
      ),
    },
    {
      screen: "battle",
      title: t("Try a battle", "Prueba un combate"),
      text: t(
        "Work out a move's damage, or play against one of the trainers.",
        "Calcula el daño de un movimiento o juega contra uno de los entrenadores.",
      ),
    },
    {
      screen: "balance",
      title: t("Check the balance", "Revisa el equilibrio"),
      text: t(
        "Play thousands of battles, and see which trainers are too hard.",
        "Juega miles de combates y descubre qué entrenadores son demasiado difíciles.",
      ),
    },
    {
      screen: "editor",
      title: t("Edit the files", "Edita los archivos"),
      text: t("Mistakes are marked while you type.", "Los errores se marcan mientras escribes."),
    },
    {
      screen: "breeding",
      title: t("Plan an egg", "Planea un huevo"),
      text: t(
        "See a pair's odds, and the chain that passes on a move.",
        "Mira las probabilidades de una pareja y la cadena que transmite un movimiento.",
      ),
    },
    {
      screen: "troops",
      title: t("Balance troops", "Equilibra tropas"),
      text: t(
        "For strategy games: the attack table, counters and fights.",
        "Para juegos de estrategia: la tabla de ataques, las contras y los combates.",
      ),
    },
  ];
}

export function AllClear(): VNode {
  const game = useGame();
  return (
    <div class="problems-clear">
      <span class="problems-clear-mark">
        <Icon name="check" />
      </span>
      <h2>{t(`No problems in ${game.name}`, `No hay problemas en ${game.name}`)}</h2>
      <p class="soft">
        {game.unsaved.value.size > 0
          ? t(
              "That is with your edits. Press Save to keep them.",
              "Eso es con tus cambios. Pulsa Guardar para conservarlos.",
            )
          : t(
              "It is checked again after every edit. What next?",
              "Se vuelve a comprobar tras cada cambio. ¿Y ahora?",
            )}
      </p>
      <ul>
        {nextSteps().map(({ screen, title, text }) => (
          <li key={screen}>
            <a class="card" href={link([screen])}>
              <Icon name={screen} />
              <b>{title}</b>
              <span class="small soft">{text}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
