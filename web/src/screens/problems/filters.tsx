// What narrows the list of findings, and what widens it. It is all in the address.
import type { VNode } from "preact";

import { route, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { SearchField } from "../../ui/search-field";
import { Switch } from "../../ui/switch";
import { number, t } from "../../words";
import { countOf, type Entry, meaningOf, SEVERITIES } from "./finding";

/** `found` has the entries that pass every filter but that of severity. */
export function Filters({ entries, found }: { entries: Entry[]; found: Entry[] }): VNode {
  const { query } = route.value;
  const searchLabel = t("Search the findings", "Buscar en los hallazgos");
  return (
    <div class="row problems-filters" role="search">
      {SEVERITIES.map((severity) => {
        const isChosen = query.get("severity") === severity;
        const count = found.filter((entry) => entry.finding.severity === severity).length;
        return (
          <button
            key={severity}
            type="button"
            class={`problems-severity ${severity}`}
            title={meaningOf(severity)}
            aria-pressed={isChosen}
            disabled={count === 0 && !isChosen}
            onClick={() => setQuery({ severity: isChosen ? "" : severity, at: "", place: "" })}
          >
            {countOf(severity, count)}
          </button>
        );
      })}
      <SearchField
        label={searchLabel}
        value={query.get("search") ?? ""}
        onInput={(typed) => setQuery({ search: typed, at: "", place: "" })}
      />
      <Choice
        name="file"
        label={t("File", "Archivo")}
        all={t("All files", "Todos los archivos")}
        values={entries.map((entry) => entry.file)}
      />
      <Choice
        name="check"
        label={t("Kind of problem", "Tipo de problema")}
        all={t("All kinds", "Todos los tipos")}
        values={entries.map((entry) => entry.finding.code)}
      />
    </div>
  );
}

/** A filter that offers each of `values` once, with how often it is there. */
function Choice(props: { name: string; label: string; all: string; values: string[] }): VNode {
  const chosen = route.value.query.get(props.name) ?? "";
  const groups = Map.groupBy(props.values.toSorted(), (value) => value);
  // The last finding of the chosen sort may just have been fixed.
  if (chosen !== "" && !groups.has(chosen)) groups.set(chosen, []);
  return (
    <select
      aria-label={props.label}
      value={chosen}
      onChange={(event) => setQuery({ [props.name]: event.currentTarget.value, at: "", place: "" })}
    >
      <option value="">{props.all}</option>
      {[...groups].map(([value, all]) => (
        <option key={value} value={value}>
          {value} ({number(all.length)})
        </option>
      ))}
    </select>
  );
}

export function MoreChecks({ hidden }: { hidden: Report<"check">["hidden"] }): VNode {
  const ignored = number(hidden.ignored);
  return (
    <div class="row small soft problems-more">
      <Switch
        name="breeding"
        label={t(
          "Also look for species and egg moves that a player cannot get",
          "Buscar también especies y movimientos huevo que no se pueden conseguir",
        )}
      />
      {(hidden.built_in > 0 || route.value.query.has("builtin")) && (
        <Switch
          name="builtin"
          label={t(
            "Also show findings in the built-in rules",
            "Mostrar también los de las reglas integradas",
          )}
        />
      )}
      {hidden.ignored > 0 && (
        <span>
          {t(
            `Hidden by your comments and settings: ${ignored}`,
            `Ocultos por tus comentarios y ajustes: ${ignored}`,
          )}
        </span>
      )}
    </div>
  );
}
