// Armies as the address and the engine write them, `ID:N,ID:N`, and the fields that change one.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Icon } from "../../ui/icon";
import { t } from "../../words";
import { nameIn, type Overview, TroopOptions } from "./names";

export interface Squad {
  troop: string;
  count: number;
}

export const NEW_SQUAD_SIZE = 10;

export function countFrom(text: string | null | undefined, otherwise: number): number {
  const count = Number(text);
  return Number.isSafeInteger(count) && count > 0 ? count : otherwise;
}

/** Troops that the game no longer has are left out. */
export function readArmy(text: string, overview: Overview): Squad[] {
  const squads = text.split(",").map((part) => {
    const [troop = "", count] = part.split(":");
    return { troop, count: countFrom(count, 1) };
  });
  return squads.filter(({ troop }) => overview.members.some(({ id }) => id === troop));
}

export function writeArmy(squads: Squad[]): string {
  return squads.map(({ troop, count }) => `${troop}:${count}`).join(",");
}

/** It reports only whole numbers above 0, and lets the field be empty while another is typed. */
export function CountField(props: {
  label: string;
  count: number;
  onChange: (count: number) => void;
}): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      class="troops-count"
      min={1}
      aria-label={props.label}
      value={typed ?? props.count}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        props.onChange(countFrom(value, props.count));
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function ArmyFields(props: {
  overview: Overview;
  squads: Squad[];
  onChange: (squads: Squad[]) => void;
}): VNode {
  const { overview, squads, onChange } = props;
  const unused = overview.members.find(({ id }) => !squads.some(({ troop }) => troop === id));
  return (
    <>
      {squads.map((squad, index) => {
        const name = nameIn(overview.members, squad.troop);
        return (
          <div key={index} class="troops-squad">
            <CountField
              label={t(`Number of ${name}`, `Número de ${name}`)}
              count={squad.count}
              onChange={(count) => onChange(squads.with(index, { ...squad, count }))}
            />
            <select
              aria-label={t(`Troop ${index + 1}`, `Tropa ${index + 1}`)}
              value={squad.troop}
              onChange={(event) =>
                onChange(squads.with(index, { ...squad, troop: event.currentTarget.value }))
              }
            >
              <TroopOptions overview={overview} />
            </select>
            <button
              type="button"
              class="quiet"
              aria-label={t(`Remove ${name}`, `Quitar ${name}`)}
              disabled={squads.length === 1}
              onClick={() => onChange(squads.toSpliced(index, 1))}
            >
              <Icon name="close" />
            </button>
          </div>
        );
      })}
      <div>
        <button
          type="button"
          class="quiet"
          disabled={!unused}
          onClick={() => unused && onChange([...squads, { troop: unused.id, count: NEW_SQUAD_SIZE }])}
        >
          <Icon name="plus" />
          {t("Add a troop", "Añadir una tropa")}
        </button>
      </div>
    </>
  );
}
