// The parts of the dex, and the addresses of its pages.
import { link, type Query } from "../../app/route";
import type { Report } from "../../engine/project";
import { t } from "../../words";

export type Listing = Report<"dex_index">["entries"][number];
export type Kind = Listing["kind"];

export const KINDS: Record<Kind, () => string> = {
  species: () => t("Species", "Especies"),
  moves: () => t("Moves", "Movimientos"),
  abilities: () => t("Abilities", "Habilidades"),
  items: () => t("Items", "Objetos"),
  places: () => t("Routes", "Rutas"),
  trainers: () => t("Trainers", "Entrenadores"),
  types: () => t("Types", "Tipos"),
};

export function isKind(name: string | undefined): name is Kind {
  return name !== undefined && Object.hasOwn(KINDS, name);
}

export function pageLink(kind: Kind, id: string, query?: Query): string {
  return link(["dex", kind, id], query);
}
