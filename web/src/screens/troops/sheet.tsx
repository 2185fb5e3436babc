// The sheet of one troop or building.
import type { ComponentChildren, VNode } from "preact";

import { link } from "../../app/route";
import { useAnswer, useGame } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { number, percent, t } from "../../words";
import { NEW_SQUAD_SIZE } from "./armies";
import { attackName, nameIn, type Overview, seconds, type Sheet, TroopLink } from "./names";

interface Props {
  overview: Overview;
  sheet: Sheet;
}

type Attack = Pick<
  Sheet,
  "attack" | "attack_rate" | "range" | "reach" | "damage" | "damage_range" | "bonuses"
>;

function damageOf({ damage, damage_range: range }: Attack): string {
  return range ? `${number(range[0], 2)}–${number(range[1], 2)}` : number(damage, 2);
}

/** Each name, with its number and that number's sign unless it is 0. */
function additions(all: Record<string, number> | undefined, nameOf: (id: string) => string): string {
  const each = Object.entries(all ?? {}).map(([id, amount]) =>
    amount === 0 ? nameOf(id) : `${nameOf(id)} ${amount > 0 ? "+" : ""}${number(amount, 2)}`,
  );
  return each.join(", ");
}

export function TroopSheet({ overview, sheet }: Props): VNode {
  const faction = overview.factions.find(({ members }) => members.includes(sheet.id))?.faction;
  const way = sheet.flies ? t("flying", "volando") : t("on foot", "a pie");
  return (
    <>
      <div class="row">
        <h2>{sheet.name}</h2>
        {faction && (
          <span class="tag" title={faction.about ?? undefined}>
            {faction.name}
          </span>
        )}
        <div class="row push">
          <a class="button" href={link(["troops", "table"], { against: sheet.id, armor: sheet.armor ?? "" })}>
            {t("What beats it", "Qué lo vence")}
          </a>
          <a class="button" href={link(["troops", "fight"], { first: `${sheet.id}:${NEW_SQUAD_SIZE}` })}>
            <Icon name="battle" />
            {t("Send to a fight", "Enviar a un combate")}
          </a>
          <EditLink key={sheet.id} sheet={sheet} />
        </div>
      </div>
      {sheet.description && <p class="soft">{sheet.description}</p>}
      <dl class="troops-figures">
        <Figure label={t("Health", "Vida")} value={number(sheet.hp, 2)} />
        <Figure label={t("Cost", "Coste")} value={number(sheet.cost)} />
        {sheet.attack && (
          <Figure
            label={t("Damage", "Daño")}
            value={damageOf(sheet)}
            note={attackName(overview, sheet.attack)}
          />
        )}
        <Figure
          label={t("Armour", "Armadura")}
          value={number(sheet.points, 2)}
          note={nameIn(overview.armor_types, sheet.armor)}
        />
        {sheet.resistance !== 0 && (
          <Figure
            label={t("Resistance to magic", "Resistencia mágica")}
            value={percent(sheet.resistance / 100, 2)}
          />
        )}
        {!sheet.is_building && (
          <Figure label={t("Speed", "Velocidad")} value={number(sheet.speed, 2)} note={way} />
        )}
      </dl>
      <Facts overview={overview} sheet={sheet} />
    </>
  );
}

function EditLink({ sheet }: { sheet: Sheet }): VNode | null {
  const game = useGame();
  const { report } = useAnswer("show", {
    kind: sheet.is_building ? "buildings" : "troops",
    record: sheet.id,
  });
  const source = report?.source;
  if (!source || !game.outline.value.files.some(({ file }) => file === source.file)) return null;
  return (
    <a class="button" href={link(["editor"], { file: source.file, line: source.line, column: 1 })}>
      <Icon name="editor" />
      {t("Edit", "Editar")}
    </a>
  );
}

function Figure({ label, value, note }: { label: string; value: string; note?: string }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <b>{value}</b> {note}
      </dd>
    </div>
  );
}

/** A fact with nothing to say is left out. */
function Fact({ label, children }: { label: string; children: ComponentChildren }): VNode | null {
  if (!children) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd class="troops-links">{children}</dd>
    </>
  );
}

function Facts({ overview, sheet }: Props): VNode {
  const armorName = (id: string): string => nameIn(overview.armor_types, id);
  const troops = (ids: string[]): VNode[] | false =>
    ids.length > 0 && ids.map((id) => <TroopLink key={id} overview={overview} id={id} />);
  const matchups = ({ armor, troops: wearers }: Sheet["strong"], tone: string): VNode | false =>
    armor.length + wearers.length > 0 && (
      <>
        {armor.map((id) => (
          <span key={id} class={`tag ${tone}`}>
            {armorName(id)}
          </span>
        ))}
        {troops(wearers)}
      </>
    );
  const pace = (attack: Attack): string => {
    const rate = number(attack.attack_rate, 2);
    const range = number(attack.range, 2);
    const reach = attack.reach.map((id) => nameIn(overview.altitudes, id)).join(", ");
    const parts = [
      t(`${rate} a second`, `${rate} por segundo`),
      t(`range ${range}`, `distancia ${range}`),
      reach,
    ];
    return [...parts, additions(attack.bonuses, armorName)].filter(Boolean).join(" · ");
  };
  return (
    <dl class="troops-facts">
      <Fact label={t("Attack", "Ataque")}>{sheet.attack && pace(sheet)}</Fact>
      {sheet.weapons?.map((weapon) => (
        <Fact key={weapon.id} label={nameIn(overview.weapons, weapon.id)}>
          {`${damageOf(weapon)} ${attackName(overview, weapon.attack)} · ${pace(weapon)}`}
        </Fact>
      ))}
      <Fact label={t("Armour against", "Armadura contra")}>
        {additions(sheet.armor_against, (id) => attackName(overview, id))}
      </Fact>
      <Fact label={t("Armour classes", "Clases de armadura")}>{additions(sheet.classes, armorName)}</Fact>
      <Fact label={t("Strong against", "Fuerte contra")}>{matchups(sheet.strong, "note")}</Fact>
      <Fact label={t("Weak against", "Débil contra")}>{matchups(sheet.weak, "warning")}</Fact>
      <Fact label={t("Threatened by", "Amenazas")}>{troops(sheet.threats)}</Fact>
      {overview.abilities
        .filter(({ id }) => sheet.abilities.includes(id))
        .map(({ id, name, about }) => (
          <Fact key={id} label={t("Ability", "Habilidad")}>
            <b>{name}</b> <span>{about}</span>
          </Fact>
        ))}
      <Fact label={t("Active effects", "Efectos activos")}>
        {sheet.effects.map((id) => nameIn(overview.conditions, id)).join(", ")}
      </Fact>
      <Fact label={t("At the start", "Al empezar")}>{opening(overview, sheet)}</Fact>
      <Fact label={t("Made in", "Se crea en")}>{sheet.building && troops([sheet.building])}</Fact>
      <Fact label={t("Makes", "Crea")}>{troops(sheet.makes.map(({ id }) => id))}</Fact>
    </dl>
  );
}

/** The timed conditions, and each figure that differs while they hold. */
function opening(overview: Overview, sheet: Sheet): string {
  if (!sheet.opening) return "";
  const { conditions, damage, points } = sheet.opening;
  const parts = conditions.map(
    ({ id, begins, ends }) => `${nameIn(overview.conditions, id)} (${number(begins, 1)}–${seconds(ends)})`,
  );
  if (damage !== sheet.damage) parts.push(`${t("damage", "daño")} ${number(damage, 2)}`);
  if (points !== sheet.points) parts.push(`${t("armour", "armadura")} ${number(points, 2)}`);
  return parts.join(" · ");
}
