// The attack table as a heat map that can be edited, beside the counters that it leads to.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { route, setQuery } from "../../app/route";
import { useAnswer, useGame } from "../../game/hooks";
import { notifyFailure } from "../../ui/notices";
import { Sentence } from "../../ui/states";
import { language, t } from "../../words";
import { Counters } from "./counters";
import { HeatGrid, Legend } from "./heat-grid";
import { type Overview, type Sheet, TroopLink } from "./names";
import { setCell } from "./set-cell";

type Cell = Overview["table"][number]["cells"][number];

export function AttackTable({ overview }: { overview: Overview }): VNode {
  const { table, armor_types: armors } = overview;
  const { query } = route.value;
  const hasTroops = overview.members.length > 0;
  const { report } = useAnswer("troops_show", hasTroops ? {} : undefined);
  const sheets = report && "members" in report ? report.members : [];

  const row = Math.max(
    table.findIndex(({ attack }) => attack.id === query.get("attack")),
    0,
  );
  const column = Math.max(
    armors.findIndex(({ id }) => id === query.get("armor")),
    0,
  );
  const attack = table[row]?.attack;
  const armor = armors[column];
  const strikers = sheets.filter((sheet) =>
    [sheet, ...(sheet.weapons ?? [])].some((it) => it.attack === attack?.id),
  );
  const wearers = sheets.filter((sheet) => sheet.armor === armor?.id);

  return (
    <div class={hasTroops ? "troops-pair" : undefined}>
      <section class="card stack">
        <div class="row">
          <h2>{t("Percent of damage dealt", "Porcentaje del daño que se hace")}</h2>
          <div class="push">
            <Legend less={t("▼ weak", "▼ débil")} more={t("▲ strong", "▲ fuerte")} />
          </div>
        </div>
        {attack && armor ? (
          <>
            <HeatGrid
              label={t("Attack table", "Tabla de ataques")}
              corner={t("attack ↓ armour →", "ataque ↓ armadura →")}
              rows={table.map((line) => line.attack.name)}
              columns={armors.map(({ name }) => name)}
              chosen={{ row, column }}
              onChoose={(at) => setQuery({ attack: table[at.row]?.attack.id, armor: armors[at.column]?.id })}
              cell={(at) => {
                const line = table[at.row];
                const cell = line?.cells[at.column];
                const against = armors[at.column];
                return {
                  level: typeof cell?.percent === "number" ? cell.percent / 100 - 1 : undefined,
                  draw: (tabIndex) =>
                    cell &&
                    against && (
                      <CellField attack={line.attack} armor={against} cell={cell} tabIndex={tabIndex} />
                    ),
                };
              }}
            />
            <p class="small soft">
              {t(
                "Type a number in a cell and press Enter. The arrow keys move. An empty cell gets the rule set's value.",
                "Escribe un número en una casilla y pulsa Intro. Muévete con las flechas. Una casilla vacía toma el valor de las reglas.",
              )}
            </p>
            {report && (
              <dl class="troops-facts small">
                <dt>{t(`${attack.name} attack`, `Ataque: ${attack.name}`)}</dt>
                <Names overview={overview} sheets={strikers} />
                <dt>{t(`${armor.name} armour`, `Armadura: ${armor.name}`)}</dt>
                <Names overview={overview} sheets={wearers} />
              </dl>
            )}
          </>
        ) : (
          <p class="callout">
            <Sentence
              text={t(
                "This game has no attack table. Write `Extends = standard` in pack.txt, or write attack_types.txt and armor_types.txt.",
                "Este juego no tiene tabla de ataques. Escribe `Extends = standard` en pack.txt, o escribe attack_types.txt y armor_types.txt.",
              )}
            />
          </p>
        )}
      </section>
      {report && <Counters overview={overview} suggested={(wearers[0] ?? sheets[0])?.id ?? ""} />}
    </div>
  );
}

function Names({ overview, sheets }: { overview: Overview; sheets: Sheet[] }): VNode {
  return (
    <dd class="troops-links">
      {sheets.length === 0 && <span class="soft">{t("No troop has it", "Ninguna tropa")}</span>}
      {sheets.map(({ id }) => (
        <TroopLink key={id} overview={overview} id={id} />
      ))}
    </dd>
  );
}

interface FieldProps {
  attack: { id: string; name: string };
  armor: { id: string; name: string };
  cell: Cell;
  tabIndex: number;
}

function CellField({ attack, armor, cell, tabIndex }: FieldProps): VNode {
  const game = useGame();
  const field = useRef<HTMLInputElement>(null);
  // What was typed stays in the cell until the table has been read again.
  const [typed, setTyped] = useState<{ text: string; isSent: boolean }>();
  useLayoutEffect(() => setTyped((last) => (last?.isSent ? undefined : last)), [cell]);

  const current =
    cell.percent?.toLocaleString(language.value, { maximumFractionDigits: 4, useGrouping: false }) ?? "";
  const isTyping = typed?.isSent === false;
  // As in a spreadsheet, the next key replaces the number.
  useLayoutEffect(() => {
    if (!isTyping && document.activeElement === field.current) field.current?.select();
  }, [isTyping, typed, current]);

  async function send(): Promise<void> {
    if (!typed || typed.isSent) return;
    setTyped({ text: typed.text, isSent: true });
    const percent = typed.text
      .replace("%", "")
      .replace(/,(?!\d{3})/, ".")
      .trim();
    const hasChanged = await setCell(game, attack.id, armor.id, percent).catch(notifyFailure);
    if (hasChanged !== true) setTyped(undefined);
  }

  const edge = cell.edge ?? "even";
  const spoken = { strong: t("strong", "fuerte"), weak: t("weak", "débil"), even: undefined };
  return (
    <>
      <input
        ref={field}
        type="text"
        inputMode="decimal"
        autocomplete="off"
        size={3}
        tabIndex={tabIndex}
        aria-label={t(`${attack.name} on ${armor.name}`, `${attack.name} contra ${armor.name}`)}
        title={spoken[edge]}
        value={typed?.text ?? current}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => setTyped({ text: event.currentTarget.value, isSent: false })}
        onBlur={() => void send()}
        onKeyDown={(event) => {
          if (event.key === "Enter") void send();
          if (event.key === "Escape") setTyped(undefined);
        }}
      />
      <span class="troops-edge" aria-hidden="true">
        {{ strong: "▲", weak: "▼", even: "" }[edge]}
      </span>
    </>
  );
}
