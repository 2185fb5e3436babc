// The reports give IDs. The overview has what players call them.
import type { VNode } from "preact";

import { link } from "../../app/route";
import type { Report } from "../../engine/project";
import { number } from "../../words";

export type Overview = Report<"troops_overview">;
export type Sheet = Extract<Report<"troops_show">, { hp: number }>;

export function nameIn(all: { id: string; name: string }[], id: string | null | undefined): string {
  return all.find((named) => named.id === id)?.name ?? id ?? "–";
}

export function attackName(overview: Overview, id: string | null | undefined): string {
  return nameIn(
    overview.table.map((row) => row.attack),
    id,
  );
}

export function seconds(time: number): string {
  return `${number(time, 1)} s`;
}

export function TroopLink({ overview, id }: { overview: Overview; id: string }): VNode {
  return <a href={link(["troops", "bestiary", id])}>{nameIn(overview.members, id)}</a>;
}

/** Every troop and building, by faction, for a `select`. */
export function TroopOptions({ overview }: { overview: Overview }): VNode {
  return (
    <>
      {overview.factions.map(({ faction, members }) => {
        const options = members.map((id) => (
          <option key={id} value={id}>
            {nameIn(overview.members, id)}
          </option>
        ));
        return faction ? (
          <optgroup key={faction.id} label={faction.name}>
            {options}
          </optgroup>
        ) : (
          options
        );
      })}
    </>
  );
}
