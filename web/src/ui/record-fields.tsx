// Fields of a form that choose among the game's records, or take a number or a line.
import "./record-fields.css";

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Game } from "../game/game";
import { useGame, useWork } from "../game/hooks";
import { t } from "../words";
import { Icon } from "./icon";
import { type Option, Picker } from "./picker";

const listsOfGames = new WeakMap<Game, { revision: number; byKind: Map<string, Promise<Option[]>> }>();

/** Many fields share one request for each kind, until the game changes. */
function listOf(game: Game, kind: string): Promise<Option[]> {
  const revision = game.revision.peek();
  const kept = listsOfGames.get(game);
  const byKind = kept?.revision === revision ? kept.byKind : new Map<string, Promise<Option[]>>();
  listsOfGames.set(game, { revision, byKind });
  const list = byKind.get(kind) ?? game.ask("records", { kind }).then((report) => report.records);
  byKind.set(kind, list);
  return list;
}

export interface Records {
  /** It is empty until the answer has come, and for a kind that the game lacks. */
  all: Option[];
  isLoading: boolean;
  nameOf: (id: string) => string;
}

/** The IDs and names of one kind, such as `moves` or `weathers`. */
export function useRecords(kind: string): Records {
  const game = useGame();
  const { report, isLoading } = useWork(kind, () => listOf(game, kind));
  const names = useMemo(() => new Map(report?.map(({ id, name }) => [id, name])), [report]);
  return { all: report ?? [], isLoading, nameOf: (id) => names.get(id) ?? id };
}

interface RecordProps {
  label: string;
  kind: string;
  value: string | null | undefined;
  onChange: (id: string) => void;
  /** The name of choosing nothing, if that is allowed. */
  none?: string;
  /** IDs to list before the others, and the words that say why. */
  first?: { ids: string[]; detail: string };
}

export function RecordField({ label, kind, value, onChange, none, first }: RecordProps): VNode {
  const { all, nameOf } = useRecords(kind);
  const early = first?.ids.map((id) => ({ id, name: nameOf(id), detail: first.detail })) ?? [];
  const options = first ? [...early, ...all.filter(({ id }) => !first.ids.includes(id))] : all;
  return (
    <Picker label={label} options={options} value={value ?? undefined} onChange={onChange} none={none} />
  );
}

interface RecordsProps {
  label: string;
  kind: string;
  ids: string[];
  onChange: (ids: string[]) => void;
  /** Whether choosing a record again adds one more of it. */
  counts?: boolean;
}

/** Chooses any number of records. */
export function RecordsField({ label, kind, ids, onChange, counts }: RecordsProps): VNode {
  const { all, nameOf } = useRecords(kind);
  const add = (id: string): void => onChange(counts || !ids.includes(id) ? [...ids, id] : ids);
  return (
    <div class="records-field">
      <Picker label={label} options={all} value={undefined} onChange={add} />
      {[...new Set(ids)].map((id) => {
        const count = ids.filter((other) => other === id).length;
        const name = count > 1 ? `${nameOf(id)} ×${count}` : nameOf(id);
        return (
          <button
            key={id}
            type="button"
            aria-label={t(`Remove ${name}`, `Quitar ${name}`)}
            onClick={() => onChange(ids.toSpliced(ids.lastIndexOf(id), 1))}
          >
            {name} <Icon name="close" />
          </button>
        );
      })}
    </div>
  );
}

interface NumberProps {
  label: string;
  value: string | number | null | undefined;
  /** It gets "" when the field is emptied. */
  onChange: (value: string) => void;
  placeholder?: string | number | null;
  min?: number;
  /** Leaves the label to screen readers, for a cell of a table. */
  isBare?: boolean;
}

export function WholeNumberField({ label, value, onChange, placeholder, min, isBare }: NumberProps): VNode {
  // What is being typed stays as it is, even while it is empty or only a minus sign.
  const [typed, setTyped] = useState<string>();
  return (
    <label class="field">
      <span class={isBare ? "unseen" : undefined}>{label}</span>
      <input
        type="number"
        min={min}
        value={typed ?? value ?? ""}
        placeholder={String(placeholder ?? "")}
        onInput={({ currentTarget: input }) => {
          setTyped(input.value);
          if (/^(-?\d+)?$/.test(input.value)) onChange(input.value);
        }}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

/** A creature on one line. It is taken at Enter or on leaving the field, since half a name is an error. */
export function LineField({ line, onChange }: { line: string; onChange: (line: string) => void }): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="field">
      <span>{t("On one line, as in a scenario", "En una línea, como en un escenario")}</span>
      <input
        type="text"
        spellcheck={false}
        value={typed ?? line}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => {
          setTyped(undefined);
          onChange(event.currentTarget.value);
        }}
      />
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Each value with its name. */
  options: [value: string, name: string][];
  onChange: (value: string) => void;
}

export function SelectField({ label, value, options, onChange }: SelectProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function CheckField(props: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): VNode {
  return (
    <label class="choice">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
