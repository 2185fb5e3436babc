// A maker's words for what the built-in rules name in their own way. Any other name is shown as it is.
import { t } from "../../words";

export function optionName(id: string): string {
  const names = new Map([
    ["mega", t("Mega Evolution", "Megaevolución")],
    ["tera", t("Terastallization", "Teracristalización")],
    ["dynamax", t("Dynamax", "Dinamax")],
    ["zmove", t("Z-Move", "Movimiento Z")],
    ["ultra", t("Ultra Burst", "Ultraexplosión")],
  ]);
  return names.get(id) ?? id;
}

/** A step of the damage formula. */
export function stepName(source: string): string {
  const names = new Map([
    ["Step Formula", t("The formula", "La fórmula")],
    ["Step Roll", t("Critical hit ratio", "Índice de crítico")],
    ["Step Spread", t("Several targets", "Varios objetivos")],
    ["Step CriticalBonus", t("Critical hit", "Golpe crítico")],
    ["Step Variance", t("Random factor", "Factor aleatorio")],
    ["Step SameType", t("Same type (STAB)", "Mismo tipo (STAB)")],
    ["Step TypeChart", t("Type matchup", "Efectividad del tipo")],
    ["Step Screens", t("Screen", "Pantalla")],
  ]);
  return names.get(source) ?? source;
}

/** A variable of the damage formula. */
export function variableName(name: string): string {
  const names = new Map([
    ["base", t("Base power", "Potencia base")],
    ["power", t("Power", "Potencia")],
    ["attack", t("Attacking stat", "Ataque")],
    ["defense", t("Defending stat", "Defensa")],
    ["stage", t("Critical stage", "Nivel de crítico")],
    ["raw", t("Level × power × attack ÷ defence", "Nivel × potencia × ataque ÷ defensa")],
    ["final", t("Damage", "Daño")],
    ["give", t("Result", "Resultado")],
  ]);
  return names.get(name) ?? name;
}

/** An ID such as `LeechSeed`, with spaces between its words. */
export function spaced(id: string): string {
  return id.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
}

export function levelText(level: number): string {
  return t(`Lv ${level}`, `Nv ${level}`);
}
