import type { VNode } from "preact";

import { BalanceScreen } from "../screens/balance";
import { BattleScreen } from "../screens/battle";
import { BreedingScreen } from "../screens/breeding";
import { DexScreen } from "../screens/dex";
import { EditorScreen } from "../screens/editor";
import { ProblemsScreen } from "../screens/problems";
import { TroopsScreen } from "../screens/troops";
import type { IconName } from "../ui/icon";
import { t } from "../words";
import { route } from "./route";

export interface ScreenEntry {
  /** The first part of its address. Its icon has the same name. */
  id: IconName;
  label: () => string;
  Contents: () => VNode | null;
}

const PROBLEMS: ScreenEntry = {
  id: "problems",
  label: () => t("Problems", "Problemas"),
  Contents: ProblemsScreen,
};

export const SCREENS: ScreenEntry[] = [
  PROBLEMS,
  { id: "editor", label: () => t("Editor", "Editor"), Contents: EditorScreen },
  { id: "dex", label: () => t("Dex", "Dex"), Contents: DexScreen },
  { id: "battle", label: () => t("Battle", "Combate"), Contents: BattleScreen },
  { id: "balance", label: () => t("Balance", "Equilibrio"), Contents: BalanceScreen },
  { id: "breeding", label: () => t("Breeding", "Crianza"), Contents: BreedingScreen },
  { id: "troops", label: () => t("Troops", "Tropas"), Contents: TroopsScreen },
];

export function currentScreen(): ScreenEntry {
  return SCREENS.find((screen) => screen.id === route.value.path[0]) ?? PROBLEMS;
}
