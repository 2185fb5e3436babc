import { percent, t } from "../../words";

export function genderName(gender: string): string {
  if (gender === "female") return t("Female", "Hembra");
  return gender === "male" ? t("Male", "Macho") : t("Genderless", "Sin sexo");
}

/** A chance below this gets more digits, so that it is never shown as 0. */
const SMALL_CHANCE = 0.001;

export function chanceText(chance: number): string {
  const isSmall = chance > 0 && chance < SMALL_CHANCE;
  return percent(chance, isSmall ? Math.min(20, -Math.floor(Math.log10(chance))) : 2);
}
