// The form for the attacker or the defender. It edits the creature's line in the address.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { field, link, listField, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer, useGame } from "../../game/hooks";
import { partOf, speciesOf, withPart, withSpecies } from "../../ui/creature-line";
import { notifyFailure } from "../../ui/notices";
import { Picker } from "../../ui/picker";
import {
  LineField,
  RecordField,
  RecordsField,
  SelectField,
  useRecords,
  WholeNumberField,
} from "../../ui/record-fields";
import { SpeciesSprite } from "../../ui/sprite";
import { t } from "../../words";
import { levelText, optionName } from "./names";

export type Role = "attacker" | "defender";
type Member = Report<"members">["members"][number];

interface Props {
  role: Role;
  line: string;
}

export function Combatant({ role, line }: Props): VNode {
  const built = useAnswer("members", { creature: line }).report?.members[0];
  const options = useRecords("BattleOption").all;
  const species = built?.species ?? speciesOf(line);
  const title = role === "attacker" ? t("Attacker", "Atacante") : t("Defender", "Defensor");
  const set = (key: string) => (value: string) => setQuery({ [role]: withPart(line, key, value) });
  const ability = partOf(line, "ability") ?? built?.creature.ability;
  return (
    <section class="card stack battle-combatant" aria-label={title}>
      <div class="beside-sprite">
        <a href={link(["dex", "species", species])} aria-label={t("See it in the dex", "Verlo en la dex")}>
          <SpeciesSprite species={species} size={80} />
        </a>
        <div>
          <h2>{title}</h2>
          <RecordField
            label={t("Species", "Especie")}
            kind="species"
            value={species}
            onChange={(id) => setQuery({ [role]: withSpecies(line, id, ["level"]), ...forgotten(role) })}
          />
        </div>
      </div>
      <TrainersMember role={role} />
      <div class="field-pairs">
        <WholeNumberField
          label={t("Level", "Nivel")}
          min={1}
          value={partOf(line, "level") ?? built?.creature.level}
          onChange={set("level")}
        />
        <WholeNumberField
          label={t("HP left", "PS restantes")}
          min={1}
          value={partOf(line, "hp")}
          placeholder={built?.creature.hp}
          onChange={set("hp")}
        />
        <RecordField
          label={t("Ability", "Habilidad")}
          kind="abilities"
          value={ability === "none" ? undefined : ability}
          none={t("None", "Ninguna")}
          first={{ ids: built?.abilities ?? [], detail: t("of its species", "de su especie") }}
          onChange={(id) => set("ability")(id || "none")}
        />
        <RecordField
          label={t("Item", "Objeto")}
          kind="items"
          value={partOf(line, "item") ?? built?.creature.item}
          none={t("None", "Ninguno")}
          onChange={set("item")}
        />
        <RecordField
          label={t("Nature", "Naturaleza")}
          kind="natures"
          value={partOf(line, "nature")}
          none={t("Neutral", "Neutra")}
          onChange={set("nature")}
        />
        <RecordField
          label={t("Status", "Estado")}
          kind="statuses"
          value={partOf(line, "status")}
          none={t("Healthy", "Sano")}
          onChange={set("status")}
        />
        <RecordsField
          label={t("Uses first", "Usa antes")}
          kind="moves"
          counts
          ids={listField(`${role}_used`)}
          onChange={(ids) => setQuery({ [`${role}_used`]: ids.join(",") })}
        />
        {options.length > 0 && (
          <SelectField
            label={t("Transformation", "Transformación")}
            value={field(`${role}_option`) ?? ""}
            options={[
              ["", t("None", "Ninguna")],
              ...options.map(({ id }): [string, string] => [id, optionName(id)]),
            ]}
            onChange={(id) => setQuery({ [`${role}_option`]: id })}
          />
        )}
      </div>
      <Stats role={role} line={line} built={built} />
      <LineField line={line} onChange={(typed) => setQuery({ [role]: typed })} />
    </section>
  );
}

/** The fields that were about the creature before. */
function forgotten(role: Role): Record<string, undefined> {
  const names = [`${role}_from`, `${role}_option`, ...(role === "attacker" ? ["move"] : [])];
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

function TrainersMember({ role }: { role: Role }): VNode {
  const game = useGame();
  const trainers = useAnswer("battle_trainers", {}).report?.trainers;
  const species = useRecords("species");
  const options = useMemo(
    () =>
      (trainers ?? []).flatMap((trainer) =>
        trainer.team.party.map((member, index) => ({
          id: `${index}:${trainer.id}`,
          name: `${trainer.name}: ${species.nameOf(member.species)}`,
          detail: `${levelText(member.level)} · ${trainer.id}`,
        })),
      ),
    [trainers, species.all],
  );

  async function take(id: string): Promise<void> {
    const { members } = await game.ask("members", { team: id.slice(id.indexOf(":") + 1) });
    setQuery({ ...forgotten(role), [role]: members[parseInt(id)]?.line, [`${role}_from`]: id });
  }

  return (
    <Picker
      label={t("Or take it from a trainer", "O tómalo de un entrenador")}
      options={options}
      value={field(`${role}_from`)}
      onChange={(id) => void take(id).catch(notifyFailure)}
    />
  );
}

function Stats({ role, line, built }: Props & { built: Member | undefined }): VNode {
  const stats = useRecords("stats").all;
  const stage = t("Stage", "Cambio");
  const cell = (kind: "iv" | "ev", stat: string, name: string): VNode => {
    const key = `${kind}.${stat}`;
    const value = partOf(line, key) ?? built?.creature[`${kind}s`]?.[stat];
    return (
      <td>
        {(value !== undefined || !built) && (
          <WholeNumberField
            isBare
            label={`${name}: ${kind.toUpperCase()}`}
            min={0}
            value={value}
            onChange={(typed) => setQuery({ [role]: withPart(line, key, typed) })}
          />
        )}
      </td>
    );
  };
  return (
    <details>
      <summary>{t("Stages, IVs and EVs", "Subidas y bajadas, IV y EV")}</summary>
      <table class="battle-stats">
        <thead>
          <tr>
            <td />
            <th scope="col">{stage}</th>
            <th scope="col">IV</th>
            <th scope="col">EV</th>
          </tr>
        </thead>
        <tbody>
          {stats.map(({ id, name }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              <td>
                {id !== "HP" && (
                  <WholeNumberField
                    isBare
                    label={`${name}: ${stage}`}
                    value={field(`${role}.${id}`)}
                    placeholder={0}
                    onChange={(typed) => setQuery({ [`${role}.${id}`]: typed })}
                  />
                )}
              </td>
              {cell("iv", id, name)}
              {cell("ev", id, name)}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
