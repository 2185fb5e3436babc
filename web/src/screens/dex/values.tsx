// The form that changes an entry's records, one value at a time.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Report, Request } from "../../engine/project";
import type { Game } from "../../game/game";
import { useGame, useWork } from "../../game/hooks";
import { setValue } from "../../game/set-value";
import type { Option } from "../../ui/picker";
import { Answered, Empty } from "../../ui/states";
import { t } from "../../words";
import { LineLink } from "./line-link";
import { type Value, ValueField } from "./value-field";

type RecordLabel = Report<"dex_entry">["records"][number];
/** A record's values, and the IDs to choose from for each kind that they name. */
type Form = Report<"dex_values"> & { options: Map<string, Option[]> };

export function Values({ records }: { records: RecordLabel[] }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  if (records.length === 0) {
    return (
      <Empty icon="editor" title={t("No PBS file describes it", "Ningún archivo PBS lo describe")}>
        <p>
          {t(
            "All that is on this map comes from its events. Change those in RPG Maker.",
            "Todo lo que hay en este mapa viene de sus eventos. Cámbialos en RPG Maker.",
          )}
        </p>
      </Empty>
    );
  }
  return (
    <>
      <div class="row">
        <p class="soft">
          {t(
            "Each change edits only its own line. Nothing is written until you save.",
            "Cada cambio edita solo su línea. No se escribe nada hasta que guardes.",
          )}
        </p>
        <label class="choice push">
          <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
          {t("Show empty values too", "Ver también los valores vacíos")}
        </label>
      </div>
      {records.map((record) => (
        <RecordForm key={`${record.table} ${record.id}`} record={record} showsAll={showsAll} />
      ))}
    </>
  );
}

async function readForm(game: Game, record: RecordLabel): Promise<Form> {
  const form = await game.ask("dex_values", { kind: record.table, record: record.id });
  const options = new Map<string, Option[]>();
  for (const kind of new Set(form.values.flatMap((value) => value.ids_of ?? []))) {
    options.set(kind, (await game.ask("records", { kind })).records);
  }
  return { ...form, options };
}

/**
 * Gives whether any line has changed. `refused` has the values of the same record or member that were refused, and are
 * still in their fields. They are tried along with this one, since a move's category and power are only right together.
 */
function setField(game: Game, request: Request<"set_value">, refused: Map<string, string>): Promise<boolean> {
  async function change(): Promise<boolean> {
    refused.delete(request.key);
    if (refused.size > 0) {
      const together = { ...request, also: Object.fromEntries(refused) };
      const hasChanged = await setValue(game, together).catch(() => undefined);
      if (hasChanged !== undefined) {
        refused.clear();
        return hasChanged;
      }
    }
    return setValue(game, request).catch((error: unknown) => {
      refused.set(request.key, request.value);
      throw error;
    });
  }
  return game.formChanges.add(change);
}

/** How to write a list. Words in capitals stand for IDs. */
function hintOf({ table }: RecordLabel, { grammar }: Value): string {
  if (table === "encounters") {
    return t(
      "First the chance for each step. Then one line for each species: weight, ID, lowest level, highest level.",
      "Primero la probabilidad por paso. Luego una línea por especie: peso, ID, nivel mínimo, nivel máximo.",
    );
  }
  return grammar
    .replaceAll(/whole|positive|integer|decimal/g, t("number", "número"))
    .replaceAll("level", t("level", "nivel"))
    .replaceAll("parameter", t("parameter", "parámetro"))
    .replaceAll("text", t("text", "texto"))
    .replaceAll("for each stat", t("for each stat", "por característica"))
    .replaceAll(",", ", ");
}

function titleOf({ table, id }: RecordLabel, member: number | null | undefined): string {
  if (member) return t(`Team member ${member}`, `Miembro ${member} del equipo`);
  if (table === "map_metadata") return t("The map", "El mapa");
  if (table === "encounters") return t(`Wild encounters [${id}]`, `Encuentros salvajes [${id}]`);
  return t("Values", "Valores");
}

function RecordForm({ record, showsAll }: { record: RecordLabel; showsAll: boolean }): VNode {
  const game = useGame();
  const answer = useWork(record.id, () => readForm(game, record));
  return (
    <Answered answer={answer}>
      {(form) =>
        [...new Set(form.values.map((value) => value.member))].map((member) => (
          <Fields key={member ?? 0} record={record} form={form} member={member} showsAll={showsAll} />
        ))
      }
    </Answered>
  );
}

interface FieldsProps {
  record: RecordLabel;
  form: Form;
  /** Without one, these are the record's own values. */
  member: Value["member"];
  showsAll: boolean;
}

function Fields({ record, form, member, showsAll }: FieldsProps): VNode {
  const game = useGame();
  const refused = useRef(new Map<string, string>()).current;
  const values = form.values.filter((value) => value.member === member);
  const title = titleOf(record, member);
  const place = member ? values[0]?.source : form.source;
  const whose = { kind: record.table, record: record.id, member };
  return (
    <section class="card stack" aria-label={title}>
      <div class="row">
        <h3>{title}</h3>
        <span class="push small">{place && <LineLink file={place.file} line={place.line} />}</span>
      </div>
      <div class="fields">
        {values.map((value) => (
          <ValueField
            key={value.key}
            value={value}
            options={form.options.get(value.ids_of ?? "")}
            hint={hintOf(record, value)}
            showsEmpty={showsAll}
            onSet={(text) => setField(game, { ...whose, key: value.key, value: text }, refused)}
          />
        ))}
      </div>
    </section>
  );
}
