// The ways in which a computer player can choose.
import type { Report } from "../engine/project";
import { t } from "../words";

export type Policy = Report<"tournament">["policy"];

export function policyNames(): Record<Policy, string> {
  return {
    trainer: t("As in the game", "Como en el juego"),
    greedy: t("The strongest move", "El movimiento más fuerte"),
    search: t("Looks ahead (slow)", "Piensa por adelantado (lento)"),
    random: t("At random", "Al azar"),
  };
}
