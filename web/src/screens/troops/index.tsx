import "./troops.css";

import type { VNode } from "preact";

import { link, route } from "../../app/route";
import { useAnswer, useGame } from "../../game/hooks";
import { Screen } from "../../ui/screen";
import { Answered } from "../../ui/states";
import { t } from "../../words";
import { AttackTable } from "./attack-table";
import { Bestiary } from "./bestiary";
import { Fight } from "./fight";
import { Matchups } from "./matchups";
import type { Overview } from "./names";
import { NoTroops } from "./no-troops";

const PARTS = [
  { id: "table", label: () => t("Attack table", "Tabla de ataques"), Contents: AttackTable },
  { id: "matchups", label: () => t("Match-ups", "Enfrentamientos"), Contents: Matchups },
  { id: "bestiary", label: () => t("Bestiary", "Bestiario"), Contents: Bestiary },
  { id: "fight", label: () => t("Fight", "Combate"), Contents: Fight },
] as const;

export function TroopsScreen(): VNode {
  const game = useGame();
  const answer = useAnswer("troops_overview", {});
  const hasTroops = answer.report !== undefined && answer.report.members.length > 0;
  const part = (hasTroops && PARTS.find(({ id }) => id === route.value.path[1])) || PARTS[0];
  const tabs = PARTS.map(({ id, label }) => ({
    label: label(),
    href: link(["troops", id]),
    isCurrent: id === part.id,
  }));
  const hasErrors = game.findings.value?.diagnostics.some((finding) => finding.severity === "error");
  const contents = (overview: Overview): VNode => (
    <>
      {!hasTroops && <NoTroops hasTable={overview.table.length > 0} />}
      {(hasTroops || overview.table.length > 0) && <part.Contents overview={overview} />}
    </>
  );
  return (
    <Screen title={t("Troops", "Tropas")} tabs={hasTroops ? tabs : undefined} fills={part.id === "bestiary"}>
      <Answered answer={answer}>{contents}</Answered>
      {answer.error !== undefined && hasErrors && (
        <p>
          <a class="button" href={link(["problems"], { severity: "error" })}>
            {t("See the errors", "Ver los errores")}
          </a>
        </p>
      )}
    </Screen>
  );
}
