import "./problems.css";

import type { VNode } from "preact";

import { link, route } from "../../app/route";
import { Screen, type Tab } from "../../ui/screen";
import { t } from "../../words";
import { FindingsPart } from "./findings";
import { MissingEffects } from "./missing-effects";
import { RuleSets } from "./rule-sets";

export function ProblemsScreen(): VNode {
  const asked = route.value.path[1];
  const part = asked === "rules" || asked === "effects" ? asked : undefined;
  const tabs: Tab[] = [
    { label: t("Findings", "Hallazgos"), href: link(["problems"]), isCurrent: part === undefined },
    {
      label: t("Missing effects", "Efectos que faltan"),
      href: link(["problems", "effects"]),
      isCurrent: part === "effects",
    },
    { label: t("Rule sets", "Reglas"), href: link(["problems", "rules"]), isCurrent: part === "rules" },
  ];
  const title = t("Problems", "Problemas");
  if (part === undefined) return <FindingsPart title={title} tabs={tabs} />;
  return (
    <Screen title={title} tabs={tabs} fills={part === "effects"}>
      {part === "rules" ? <RuleSets /> : <MissingEffects />}
    </Screen>
  );
}
