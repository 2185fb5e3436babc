// The fields of a run's form. Each keeps its value in the address, under its `name`.
import type { VNode } from "preact";

import { field, isSet, listField, numberField, setQuery } from "../../app/route";
import { Icon } from "../../ui/icon";
import { type Option, Picker } from "../../ui/picker";
import { type Policy, policyNames } from "../../ui/policies";
import { SelectField } from "../../ui/record-fields";
import { Switch } from "../../ui/switch";
import { t } from "../../words";

/** A trainer's ID can have commas, but no line break. */
const BETWEEN_TRAINERS = "\n";

export function chosenTrainers(): string[] {
  return listField("trainers", BETWEEN_TRAINERS);
}

export function policyIn(name: string): Policy {
  const text = field(name) ?? "";
  return Object.hasOwn(policyNames(), text) ? (text as Policy) : "trainer";
}

interface Field {
  name: string;
  label: string;
}

interface NumberProps extends Field {
  /** What an empty field stands for. */
  usual: string | number;
  min?: number;
  max?: number;
}

/** The most that the engine takes for a count. */
const MOST = 2 ** 32 - 1;

export function NumberField({ name, label, usual, min = 1, max = MOST }: NumberProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        placeholder={String(usual)}
        value={field(name) ?? ""}
        onInput={(event) => setQuery({ [name]: event.currentTarget.value })}
      />
    </label>
  );
}

export function PolicyField({ name, label }: Field): VNode {
  return (
    <SelectField
      label={label}
      value={policyIn(name)}
      options={Object.entries(policyNames())}
      onChange={(policy) => setQuery({ [name]: policy })}
    />
  );
}

export function termsIn(): { level?: number; size?: number; no_bag: boolean } {
  return { level: numberField("level"), size: numberField("size"), no_bag: isSet("no_bag") };
}

/** How two teams meet. */
export function TermsFields(): VNode {
  const sizes = { 1: t("Single", "Individual"), 2: t("Double", "Doble"), 3: t("Triple", "Triple") };
  return (
    <>
      <NumberField
        name="level"
        label={t("All at level", "Todos al nivel")}
        usual={t("Their own", "El suyo")}
      />
      <SelectField
        label={t("Kind of battle", "Tipo de combate")}
        value={field("size") ?? "1"}
        options={Object.entries(sizes)}
        onChange={(size) => setQuery({ size })}
      />
      <Switch name="no_bag" label={t("No items from the bag", "Sin objetos de la bolsa")} />
    </>
  );
}

export function UnusedField(): VNode {
  return (
    <Switch
      name="unused"
      label={t("Also trainers that no event uses", "También los que no usa ningún evento")}
    />
  );
}

export function nameOf(trainers: readonly Option[], id: string): string {
  return trainers.find((trainer) => trainer.id === id)?.name ?? id;
}

/** Some trainers, or all of them if none is chosen. */
export function TrainersField({ trainers }: { trainers: readonly Option[] }): VNode {
  const chosen = chosenTrainers();
  const choose = (ids: string[]): void => setQuery({ trainers: ids.join(BETWEEN_TRAINERS) });
  return (
    <div class="balance-trainers">
      <Picker
        label={t("Trainers", "Entrenadores")}
        options={trainers.filter((trainer) => !chosen.includes(trainer.id))}
        value={undefined}
        none={
          chosen.length === 0 ? t("All, or type to pick some", "Todos, o escribe para elegir") : undefined
        }
        onChange={(id) => id !== "" && choose([...chosen, id])}
      />
      <div class="row" hidden={chosen.length === 0}>
        {chosen.map((id) => {
          const name = nameOf(trainers, id);
          return (
            <button
              key={id}
              type="button"
              title={id}
              aria-label={t(`Take out ${name}`, `Quitar a ${name}`)}
              onClick={() => choose(chosen.filter((other) => other !== id))}
            >
              {name} <Icon name="close" />
            </button>
          );
        })}
      </div>
    </div>
  );
}
