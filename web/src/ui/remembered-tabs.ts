// Tabs that lead back to where the user left each of them, even after a visit to another screen.
import { useLayoutEffect } from "preact/hooks";

import { link, route } from "../app/route";
import type { Game } from "../game/game";
import { useGame } from "../game/hooks";
import type { Tab } from "./screen";

/** For each game, the latest address of each screen and of each of its parts. */
const addressesOfGames = new WeakMap<Game, Map<string, string>>();

/** `labels` has each part's label by its place in the address. `part` is undefined while the address is being restored. */
export function useRememberedTabs(
  screen: string,
  labels: Record<string, string>,
): { part: string | undefined; tabs: Tab[] } {
  const game = useGame();
  const addresses = addressesOfGames.get(game) ?? new Map<string, string>();
  addressesOfGames.set(game, addresses);
  const { path, query } = route.value;
  const parts = Object.keys(labels);
  const isHere = path[0] === screen;
  const part = parts.find((name) => isHere && name === path[1]);
  if (part !== undefined) {
    const address = link(path, Object.fromEntries(query));
    addresses.set(screen, address).set(`${screen}/${part}`, address);
  }
  useLayoutEffect(() => {
    if (!isHere || part !== undefined) return;
    location.replace(addresses.get(screen) ?? link([screen, ...parts.slice(0, 1)]));
  }, [path]);
  const tabs = Object.entries(labels).map(([name, label]) => ({
    label,
    href: addresses.get(`${screen}/${name}`) ?? link([screen, name]),
    isCurrent: name === part,
  }));
  return { part, tabs };
}
