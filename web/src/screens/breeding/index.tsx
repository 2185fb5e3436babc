import "./breeding.css";

import type { VNode } from "preact";

import { field } from "../../app/route";
import { useRecords } from "../../ui/record-fields";
import { useRememberedTabs } from "../../ui/remembered-tabs";
import { Screen } from "../../ui/screen";
import { Empty } from "../../ui/states";
import { t } from "../../words";
import { Chains } from "./chains";
import { Odds } from "./odds";
import { Partners } from "./partners";

export function BreedingScreen(): VNode {
  const { part, tabs } = useRememberedTabs("breeding", {
    odds: t("Odds", "Probabilidades"),
    partners: t("Partners", "Parejas"),
    chain: t("Egg moves", "Movimientos huevo"),
  });
  const all = useRecords("species");
  const species = field("species") ?? all.all[0]?.id;
  return (
    <Screen title={t("Breeding", "Crianza")} tabs={tabs} fills={part !== "odds"}>
      {species === undefined && !all.isLoading && (
        <Empty icon="breeding" title={t("This game has no species", "Este juego no tiene especies")}>
          {t("Add one to pokemon.txt to see its eggs.", "Añade una a pokemon.txt para ver sus huevos.")}
        </Empty>
      )}
      {species !== undefined && part === "odds" && <Odds species={species} />}
      {species !== undefined && part === "partners" && <Partners species={species} />}
      {species !== undefined && part === "chain" && <Chains species={species} />}
    </Screen>
  );
}
