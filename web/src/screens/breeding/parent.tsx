// The form for one parent. It edits the parent's line in the address.
import type { VNode } from "preact";

import { link } from "../../app/route";
import { useAnswer } from "../../game/hooks";
import { movesOf, partOf, speciesOf, withPart, withSpecies } from "../../ui/creature-line";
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
import { genderName } from "./names";

interface Props {
  title: string;
  line: string;
  /** Its gender, unless the line or its species says otherwise. */
  usualGender: string;
  onChange: (line: string) => void;
}

export function Parent({ title, line, usualGender, onChange }: Props): VNode {
  const built = useAnswer("members", { creature: speciesOf(line) }).report?.members[0];
  const abilities = useRecords("abilities");
  const stats = useRecords("stats");
  const species = built?.species ?? speciesOf(line);
  const genders = built?.genders ?? [];
  const set = (key: string) => (value: string) => onChange(withPart(line, key, value));
  return (
    <section class="card stack" aria-label={title}>
      <div class="beside-sprite">
        <a href={link(["dex", "species", species])} aria-label={t("See it in the dex", "Verlo en la dex")}>
          <SpeciesSprite species={species} size={64} />
        </a>
        <RecordField
          label={title}
          kind="species"
          value={species}
          onChange={(id) => onChange(withSpecies(line, id, ["gender", "item", "nature"]))}
        />
      </div>
      <div class="field-pairs">
        <SelectField
          label={t("Gender", "Sexo")}
          value={(genders.length === 1 ? genders[0] : partOf(line, "gender")) ?? usualGender}
          options={genders.map((gender) => [gender, genderName(gender)])}
          onChange={set("gender")}
        />
        <RecordField
          label={t("Item", "Objeto")}
          kind="items"
          value={partOf(line, "item")}
          none={t("None", "Ninguno")}
          onChange={set("item")}
        />
        <RecordField
          label={t("Nature", "Naturaleza")}
          kind="natures"
          value={partOf(line, "nature")}
          none={t("Unknown", "Cualquiera")}
          onChange={set("nature")}
        />
        <SelectField
          label={t("Ability", "Habilidad")}
          value={partOf(line, "ability") ?? built?.abilities[0] ?? ""}
          options={(built?.abilities ?? []).map((id) => [id, abilities.nameOf(id)])}
          onChange={set("ability")}
        />
      </div>
      <details>
        <summary>{t("Moves, IVs and ball", "Movimientos, IV y Ball")}</summary>
        <div class="stack">
          <RecordsField
            label={t("Moves, in place of those of its level", "Movimientos, en vez de los de su nivel")}
            kind="moves"
            ids={movesOf(line)}
            onChange={(ids) => set("moves")(ids.join(" "))}
          />
          <div class="field-pairs">
            {Object.keys(built?.creature.ivs ?? {}).map((stat) => (
              <WholeNumberField
                key={stat}
                label={`IV: ${stats.nameOf(stat)}`}
                min={0}
                value={partOf(line, `iv.${stat}`)}
                placeholder={partOf(line, "ivs") ?? t("Unknown", "Cualquiera")}
                onChange={set(`iv.${stat}`)}
              />
            ))}
            <WholeNumberField
              label={t("Level", "Nivel")}
              min={1}
              value={partOf(line, "level")}
              placeholder={1}
              onChange={set("level")}
            />
            <RecordField
              label="Ball"
              kind="items"
              value={partOf(line, "ball")}
              none={t("The usual one", "La habitual")}
              onChange={set("ball")}
            />
          </div>
          <LineField line={line} onChange={onChange} />
        </div>
      </details>
    </section>
  );
}
