// The Balance screen: a match, a tournament, and the difficulty of the whole game.
import "./balance.css";

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { useAnswer, useGame } from "../../game/hooks";
import type { Option } from "../../ui/picker";
import { useRememberedTabs } from "../../ui/remembered-tabs";
import { Screen } from "../../ui/screen";
import { Answered, Empty } from "../../ui/states";
import { t } from "../../words";
import { DifficultyTab } from "./difficulty";
import { MatchTab } from "./match";
import { runsOf } from "./runs";
import { TournamentTab } from "./tournament";

const TABS = { match: MatchTab, tournament: TournamentTab, difficulty: DifficultyTab };

/** A rival has many teams under one name, so a name that is shared has the ID in it. */
function asOptions(trainers: Option[]): Option[] {
  const byName = Map.groupBy(trainers, ({ name }) => name);
  return trainers.map(({ id, name }) =>
    byName.get(name)?.length === 1 ? { id, name, detail: id } : { id, name: `${name} (${id})` },
  );
}

export function BalanceScreen(): VNode {
  const runs = runsOf(useGame());
  const { part, tabs } = useRememberedTabs("balance", {
    match: t("Match", "Enfrentamiento"),
    tournament: t("Tournament", "Torneo"),
    difficulty: t("Difficulty", "Dificultad"),
  });
  const Tab = part === undefined ? undefined : TABS[part as keyof typeof TABS];
  const answer = useAnswer("battle_trainers", {});
  const trainers = useMemo(() => asOptions(answer.report?.trainers ?? []), [answer.report]);
  return (
    <Screen title={t("Balance", "Equilibrio")} tabs={tabs}>
      <Answered answer={answer}>
        {() => (trainers.length > 0 ? Tab && <Tab runs={runs} trainers={trainers} /> : <NoTrainers />)}
      </Answered>
    </Screen>
  );
}

function NoTrainers(): VNode {
  return (
    <Empty icon="balance" title={t("This game has no trainers yet", "Este juego aún no tiene entrenadores")}>
      <p>
        {t(
          "Add some to PBS/trainers.txt. You can then see here how strong each one is.",
          "Añade alguno a PBS/trainers.txt. Después podrás ver aquí lo fuerte que es cada uno.",
        )}
      </p>
    </Empty>
  );
}
