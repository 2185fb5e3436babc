// Every record and event that names an entry.
import type { VNode } from "preact";

import type { Report } from "../../engine/project";
import { useAnswer } from "../../game/hooks";
import { Answered, Empty } from "../../ui/states";
import { t } from "../../words";
import { useFirstRows } from "./first-rows";
import { isKind, type Kind, pageLink } from "./kinds";
import { LineLink } from "./line-link";

type Use = Report<"uses">["uses"][number];

export function Uses({ kind, id }: { kind: Kind; id: string }): VNode {
  const answer = useAnswer("uses", { kind, record: id });
  return (
    <Answered answer={answer}>
      {({ uses, has_events }) => (
        <>
          {uses.length > 0 ? (
            <UsesTable uses={uses} />
          ) : (
            <Empty icon="search" title={t("Nothing names it", "No se nombra en ningún sitio")} />
          )}
          {!has_events && (
            <p class="callout">
              {t(
                "This folder has no maps, so the game's events were not searched.",
                "Esta carpeta no tiene mapas, así que no se ha buscado en los eventos del juego.",
              )}
            </p>
          )}
        </>
      )}
    </Answered>
  );
}

function UsesTable({ uses }: { uses: Use[] }): VNode {
  const { rows, showMore } = useFirstRows(uses);
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            <th scope="col">{t("Used by", "Lo usa")}</th>
            <th scope="col">{t("In", "En")}</th>
            <th scope="col">{t("Where", "Dónde")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((use, index) => (
            <tr key={index}>
              <td>{use.event ? eventName(use.event) : use.by && <User by={use.by} />}</td>
              <td class="dex-script">
                <code>{use.key ?? use.script}</code>
              </td>
              <td>{use.event ? eventPlace(use.event) : <LineLink file={use.file} line={use.line} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {showMore}
    </div>
  );
}

function User({ by }: { by: NonNullable<Use["by"]> }): VNode {
  const name = by.name || `[${by.id}]`;
  if (isKind(by.table)) return <a href={pageLink(by.table, by.id)}>{name}</a>;
  if (by.table !== "encounters") return <>{name}</>;
  // A table of encounters has the ID `map,version`.
  const [map = ""] = by.id.split(",");
  return <a href={pageLink("places", map)}>{by.name || t(`Map ${map}`, `Mapa ${map}`)}</a>;
}

function eventName({ map, number, name }: NonNullable<Use["event"]>): string {
  if (!map) return t(`Common event ${number}, ${name}`, `Evento común ${number}, ${name}`);
  return t(`Event ${number}, ${name}`, `Evento ${number}, ${name}`);
}

/** Where to find an event in RPG Maker. */
function eventPlace({ map, position, page }: NonNullable<Use["event"]>): string {
  if (!map) return t("The database", "La base de datos");
  const at = position?.join(",") ?? "";
  return t(
    `Map ${map.number} ${map.name}, at ${at}, page ${page}`,
    `Mapa ${map.number} ${map.name}, en ${at}, página ${page}`,
  );
}
