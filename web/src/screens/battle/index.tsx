import "./battle.css";

import type { VNode } from "preact";

import { route } from "../../app/route";
import { useRememberedTabs } from "../../ui/remembered-tabs";
import { Screen } from "../../ui/screen";
import { t } from "../../words";
import { Damage } from "./damage";
import { Play, PlayActions } from "./play";
import { Replay, ReplayActions } from "./replay";
import { Setup } from "./setup";

export function BattleScreen(): VNode {
  const { part, tabs } = useRememberedTabs("battle", {
    damage: t("Damage", "Daño"),
    play: t("Play", "Jugar"),
    replay: t("Replay", "Repetición"),
  });
  const { query } = route.value;
  const isPlaying = part === "play" && query.has("answers");
  const isWatching = part === "replay" && query.has("at");
  return (
    <Screen
      title={t("Battle", "Combate")}
      tabs={tabs}
      fills={isPlaying || isWatching}
      actions={(isPlaying && <PlayActions />) || (isWatching && <ReplayActions />)}
    >
      {part === "damage" && <Damage />}
      {part === "play" && (isPlaying ? <Play /> : <Setup key="play" part="play" />)}
      {part === "replay" && (isWatching ? <Replay /> : <Setup key="replay" part="replay" />)}
    </Screen>
  );
}
