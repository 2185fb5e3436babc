import type { VNode } from "preact";

import { closeGame, openDemo, openGame } from "../../app/opening";
import { go, link } from "../../app/route";
import { Empty, Sentence } from "../../ui/states";
import { t } from "../../words";

const SAMPLE = `[ARCHER]
HitPoints = 300
Damage = 14
AttackRate = 1.2
Range = 6
MoveSpeed = 3
Cost = 100
AttackType = Pierce
ArmorType = Medium`;

function changeToDemo(): void {
  closeGame();
  if (openGame.value) return;
  void openDemo().then(() => go(link(["troops"])));
}

/** With `hasTable`, the game already has the troop rules. */
export function NoTroops({ hasTable }: { hasTable: boolean }): VNode {
  const steps = hasTable
    ? t("Write each troop in `PBS/troops.txt`, like this:", "Escribe cada tropa en `PBS/troops.txt`, así:")
    : t(
        "Put `Format = 1` and `Extends = standard` in `pack.txt`. Then write each troop in `PBS/troops.txt`, like this:",
        "Pon `Format = 1` y `Extends = standard` en `pack.txt`. Luego escribe cada tropa en `PBS/troops.txt`, así:",
      );
  return (
    <Empty icon="troops" title={t("This game has no troops", "Este juego no tiene tropas")}>
      <p>
        {t(
          "This screen balances the armies of a real-time strategy game. A game of creatures and trainers needs none. The demo has two factions to try it with.",
          "Esta pantalla equilibra los ejércitos de un juego de estrategia en tiempo real. Un juego de criaturas y entrenadores no los necesita. La demo tiene dos facciones para probarla.",
        )}
      </p>
      <button type="button" onClick={changeToDemo}>
        {t("Open the demo", "Abrir la demo")}
      </button>
      <details class="troops-start">
        <summary>{t("How to add troops", "Cómo añadir tropas")}</summary>
        <p>
          <Sentence text={steps} />
        </p>
        <pre class="card">{SAMPLE}</pre>
      </details>
    </Empty>
  );
}
