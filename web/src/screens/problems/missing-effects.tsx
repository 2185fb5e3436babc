// The function codes, abilities and items that the game uses and the rules lack.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { route, setQuery } from "../../app/route";
import type { Report } from "../../engine/project";
import { useAnswer, useGame } from "../../game/hooks";
import { Icon } from "../../ui/icon";
import { LongList } from "../../ui/long-list";
import { notifyFailure } from "../../ui/notices";
import { SearchField } from "../../ui/search-field";
import { Answered, Empty, Sentence } from "../../ui/states";
import { number, searchable, t } from "../../words";
import { startRules } from "./new-text";
import { editorLink, FilePlace } from "./places";

type Coverage = Report<"coverage">;
type Effect = Coverage["gaps"][number];

const USERS_SHOWN = 30;

const keyOf = (effect: Effect): string => `${effect.kind}:${effect.id}`;

function kindOf(effect: Effect): { name: string; section: string } {
  if (effect.kind === "code") return { name: t("Function code", "Código de función"), section: "Code" };
  if (effect.kind === "ability") return { name: t("Ability", "Habilidad"), section: "Ability" };
  return { name: t("Item", "Objeto"), section: "Item" };
}

export function MissingEffects(): VNode {
  const answer = useAnswer("coverage", {});
  return (
    <Answered answer={answer}>
      {({ totals, gaps }) => (
        <>
          <Totals totals={totals} />
          {gaps.length > 0 ? (
            <Effects effects={gaps} />
          ) : (
            <Empty icon="check" title={t("No effect is missing", "No falta ningún efecto")}>
              <p>
                {t(
                  "The rules know every move, ability and item that your game uses in battle.",
                  "Las reglas conocen todos los movimientos, habilidades y objetos que tu juego usa en combate.",
                )}
              </p>
            </Empty>
          )}
        </>
      )}
    </Answered>
  );
}

function Totals({ totals }: { totals: Coverage["totals"] }): VNode {
  const shares = [
    { label: t("Moves", "Movimientos"), ...totals.moves },
    { label: t("Abilities", "Habilidades"), ...totals.abilities },
    { label: t("Items", "Objetos"), ...totals.items },
    { label: t("Trainers' teams", "Equipos de entrenadores"), ...totals.trainers },
  ];
  return (
    <div class="problems-totals">
      {shares.map(({ label, covered, total }) => (
        <label key={label} class="card">
          <b>{label}</b>
          <span class="small soft">
            {t(
              `${number(covered)} of ${number(total)} covered`,
              `${number(covered)} de ${number(total)} con reglas`,
            )}
          </span>
          <progress value={covered} max={total || 1} />
        </label>
      ))}
    </div>
  );
}

function Effects({ effects }: { effects: Effect[] }): VNode {
  const { query } = route.value;
  const search = query.get("search") ?? "";
  const wanted = searchable(search.trim());
  const namesIn = (effect: Effect): string =>
    [effect, ...effect.moves, ...effect.species, ...effect.trainers].map(({ id }) => id).join("\n");
  const shown = wanted ? effects.filter((effect) => searchable(namesIn(effect)).includes(wanted)) : effects;
  const chosen = shown.find((effect) => keyOf(effect) === query.get("at")) ?? shown[0];
  const searchLabel = t("Search by effect or by who uses it", "Buscar por efecto o por quién lo usa");
  return (
    <div class="split problems-split">
      <div class="card problems-list">
        <SearchField label={searchLabel} value={search} onInput={(typed) => setQuery({ search: typed })} />
        <LongList
          label={t("Missing effects", "Efectos que faltan")}
          items={shown}
          rowHeight={32}
          current={chosen && shown.indexOf(chosen)}
        >
          {(effect) => (
            <button
              type="button"
              class="list-row"
              aria-current={effect === chosen}
              tabIndex={effect === chosen ? 0 : -1}
              onClick={() => setQuery({ at: keyOf(effect) })}
              onFocus={() => setQuery({ at: keyOf(effect) })}
            >
              <span class="clipped">{effect.id}</span>
              <span class="small soft push">{kindOf(effect).name}</span>
            </button>
          )}
        </LongList>
      </div>
      {chosen ? (
        <EffectDetail key={keyOf(chosen)} effect={chosen} />
      ) : (
        <Empty
          icon="search"
          title={t("No missing effect has that name", "Ningún efecto que falte tiene ese nombre")}
        />
      )}
    </div>
  );
}

function adviceFor(effect: Effect, headers: string[]): string {
  if (effect.needs_data) {
    return t(
      "The rules have this effect, but your files lack the data that its `On HasData` line asks for. Add that data, or accept the effect as it is with `On HasData = stop` under its header.",
      "Las reglas tienen este efecto, pero a tus archivos les faltan los datos que pide su línea `On HasData`. Añádelos, o acepta el efecto tal cual con `On HasData = stop` bajo su cabecera.",
    );
  }
  const header = headers[0] ?? "";
  return t(
    `Write what it does under \`${header}\` in a rule file. If it does nothing in battle, write \`Inert = the reason\` there.`,
    `Escribe lo que hace bajo \`${header}\` en un archivo de reglas. Si no hace nada en combate, escribe ahí \`Inert = el motivo\`.`,
  );
}

function EffectDetail({ effect }: { effect: Effect }): VNode {
  const game = useGame();
  const kind = kindOf(effect);
  // No header can hold the numbered code of an old game, so each of its moves gets one.
  const isByMove = effect.can_be_header === false && effect.moves.length > 0;
  const headers = isByMove
    ? effect.moves.map(({ id }) => `[Move,${id}]`)
    : [`[${kind.section},${effect.id}]`];
  return (
    <section class="card stack scroll problems-detail" aria-label={effect.id} tabIndex={0}>
      <div class="row">
        <h2>{effect.id}</h2>
        <span class="tag">{kind.name}</span>
        <span class="small push">
          <FilePlace file={effect.file} line={effect.line} />
        </span>
      </div>
      <p class="soft">
        {t(
          "rulepack does not know what this does, so its battles leave it out. Your game itself is not affected.",
          "rulepack no sabe qué hace esto, así que sus combates no lo tienen en cuenta. A tu juego no le afecta.",
        )}
      </p>
      {effect.similar && (
        <p class="callout warning">
          <Sentence
            text={t(
              `The rules have \`${effect.similar}\`. Is this a misspelling?`,
              `Las reglas tienen \`${effect.similar}\`. ¿Es una errata?`,
            )}
          />
        </p>
      )}
      <div class="callout problems-help">
        <p>
          <Sentence text={adviceFor(effect, headers)} />
        </p>
        <button type="button" onClick={() => void startRules(game, headers).catch(notifyFailure)}>
          <Icon name="editor" />
          {t("Write its rule", "Escribir su regla")}
        </button>
      </div>
      <Users title={t("Moves", "Movimientos")} users={effect.moves} />
      <Users title={t("Species", "Especies")} users={effect.species} />
      <Users title={t("Trainers", "Entrenadores")} users={effect.trainers} />
    </section>
  );
}

function Users({ title, users }: { title: string; users: Effect["moves"] }): VNode | null {
  const game = useGame();
  const [showsAll, setShowsAll] = useState(false);
  if (users.length === 0) return null;
  const shown = showsAll ? users : users.slice(0, USERS_SHOWN);
  return (
    <>
      <h3>
        {title} <span class="tag">{number(users.length)}</span>
      </h3>
      <div class="row small">
        {shown.map(({ id, file, line }) => (
          <a key={id} class="problems-user" href={editorLink(game, file, line)}>
            {id}
          </a>
        ))}
        {shown.length < users.length && (
          <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
            {t("Show all", "Mostrar todos")}
          </button>
        )}
      </div>
    </>
  );
}
